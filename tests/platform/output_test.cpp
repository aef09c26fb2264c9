#include <gmock/gmock.h>

#include <filesystem>

#include "engine/text/printable.h"
#include "platform/system/output_file.h"
#include "platform/system/progress_bar.h"
#include "platform/system/text_table.h"
#include "report/text/answer_parts.h"
#include "tests/support/input_errors.h"
#include "tests/support/temp_folder.h"

namespace carcsim {
namespace {

using testing::HasSubstr;

size_t FilesIn(const TempFolder& folder) {
  return std::distance(std::filesystem::directory_iterator(folder.path()), {});
}

TEST(OutputFile, AppearsWholeOrNotAtAll) {
  const TempFolder folder;
  const std::string path = folder.Write("result", "old");
  {
    OutputFile file("--out", path);
    EXPECT_EQ(FilesIn(folder), 1);
    file.Append("dropped");
  }
  EXPECT_EQ(folder.Read("result"), "old");
  OutputFile file("--out", path);
  file.Append("n");
  EXPECT_EQ(folder.Read("result"), "old");
  file.Write("ew");
  EXPECT_EQ(folder.Read("result"), "new");
  EXPECT_EQ(FilesIn(folder), 1);
}

TEST(OutputFile, KeepsLinksAndPermissions) {
  const TempFolder folder;
  const auto only_mine = std::filesystem::perms::owner_read | std::filesystem::perms::owner_write;
  std::filesystem::permissions(folder.Write("real", "old"), only_mine);
  std::filesystem::create_symlink("real", folder.Path("link"));
  OutputFile("--out", folder.Path("link")).Write("new");
  EXPECT_EQ(folder.Read("real"), "new");
  EXPECT_EQ(std::filesystem::status(folder.Path("real")).permissions(), only_mine);
}

TEST(OutputFile, ABadPathIsFoundAtOnce) {
  const TempFolder folder;
  const auto error = [](const std::string& path) {
    return InputErrorOf([&] { const OutputFile file("--out", path); });
  };
  EXPECT_THAT(error(folder.Path("no/result")), HasSubstr("no/result': No such file"));
  EXPECT_THAT(error(folder.path()), HasSubstr("Is a directory"));
  EXPECT_THAT(error(folder.Write("file", "") + "/result"), HasSubstr("Not a directory"));
  EXPECT_THAT(error(folder.Path(std::string(300, 'x'))), HasSubstr("too long"));
}

TEST(Csv, TextStaysTextAndNumbersNumbers) {
  EXPECT_EQ(CsvLine(std::vector<std::string>{"=1+1", "@a", "-1+1", " +x", "-3.5", "+2", "a,\"b\"", "", "x"}),
            "'=1+1,'@a,'-1+1,' +x,-3.5,+2,\"a,\"\"b\"\"\",,x\n");
}

TEST(TextTable, AlignsByCharactersAndHidesControls) {
  TextTable table({{"bot", Align::kLeft}, {"mean"}});
  table.AddRow({"é\n\x1B.", "1 ± 2"});
  table.AddRow({"x"});
  EXPECT_THAT(table.Text(), HasSubstr("\né??.  1 ± 2\nx\n"));
}

TEST(Histogram, HasRoundRangesBelowZeroToo) {
  const std::string text = HistogramText("score", std::vector<HistogramBin>{{-7, 1}, {0, 2}, {4, 4}, {61, 1}});
  EXPECT_THAT(text, HasSubstr("-7 to -6  12.5%"));
  EXPECT_THAT(text, HasSubstr("-5 to -1   0.0%"));
  EXPECT_THAT(text, HasSubstr("0 to 4  75.0%"));
  EXPECT_THAT(text, HasSubstr("60 to 61  12.5%"));
}

TEST(Figures, KeepTheDecimalsThatTheirErrorNeeds) {
  EXPECT_EQ(EstimateText({19.412, Interval{19.2, 19.6}}), "19.41 ± 0.21");
  EXPECT_EQ(EstimateText({19.4123, Interval{19.4113, 19.4143}}), "19.412 ± 0.002");
  EXPECT_EQ(EstimateText({7}), "7.00");
  EXPECT_EQ(RateText({1, Interval{0.9, 1}}), "100.0% ± 10.0");
  EXPECT_EQ(DurationText(3725), "1 h 2 min");
}

TEST(Printable, ReplacesEveryControlAndDirectionMarkAndNothingElse) {
  for (const char* control : {"\x1B", "\r", "\x7F", "\xC2\x80", "\xC2\x9B", "\x9B", "\xD8\x9C", "\xE2\x80\x8E",
                              "\xE2\x80\x8F", "\xE2\x80\xA8"}) {
    EXPECT_EQ(Printable(std::string("a") + control + "b"), "a?b");
  }
  for (const char last : {'\xAA', '\xAB', '\xAC', '\xAD', '\xAE'})
    EXPECT_EQ(Printable(std::string("\xE2\x80") + last), "?");
  for (const char last : {'\xA6', '\xA7', '\xA8', '\xA9'}) EXPECT_EQ(Printable(std::string("\xE2\x81") + last), "?");
  EXPECT_EQ(Printable("\xC0\x9B"), "??") << "an overlong ESC";
  EXPECT_EQ(Printable("Ûé ± שלום 城 🏰"), "Ûé ± שלום 城 🏰");
  EXPECT_EQ(CsvCell("a\x1B\r\nb"), "\"a\\u001b\\u000d\nb\"");
}

}  // namespace
}  // namespace carcsim
