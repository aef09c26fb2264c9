#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "formats/input/toml_file.h"
#include "platform/json/json_file.h"
#include "platform/system/text_file.h"
#include "platform/text/words.h"
#include "tests/support/input_errors.h"
#include "tests/support/temp_folder.h"

namespace carcsim {
namespace {

using std::string_literals::operator""s;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(TextFile, EncodingsAndLineEndsComeOutAlike) {
  for (const std::string& bytes :
       {"a\né€"s, "a\r\né€"s, "a\ré€"s, "\xEF\xBB\xBF"s + "a\né€", "a\n\xE9\x80"s,
        "\xFF\xFE\x61\0\r\0\n\0\xE9\0\xAC\x20"s, "\xFE\xFF\0a\0\n\0\xE9\x20\xAC"s, "a\0\n\0\xE9\0\xAC\x20"s}) {
    EXPECT_EQ(DecodeText(bytes), "a\né€");
  }
  EXPECT_EQ(DecodeText("\xFF\xFE\x3C\xD8\xF0\xDF"), "🏰");
}

TEST(TextFile, WhatIsNoTextIsRefused) {
  EXPECT_THAT(InputErrorOf([] { DecodeText("\177ELF\0\0\0"s); }), HasSubstr("not a text file"));
  EXPECT_THAT(InputErrorOf([] { DecodeText("\x1F\x8B\x08"); }), HasSubstr("compressed"));
  EXPECT_THAT(InputErrorOf([] { DecodeText("\xFF\xFE\x61"); }), HasSubstr("middle of a character"));
}

TEST(TextFile, MessagesNameTheFileAndTheCause) {
  const TempFolder folder;
  const auto error = [](const std::string& path) { return InputErrorOf([&] { ReadTextFile(path, kMebibyte); }); };
  EXPECT_THAT(error(folder.Path("none")), HasSubstr("none': No such file"));
  EXPECT_THAT(error(folder.path()), HasSubstr("Is a directory"));
  EXPECT_THAT(error(folder.Write("big", std::string(kMebibyte + 1, 'x'))), HasSubstr("over 1 MiB"));
}

TEST(Lists, SplitOutsideQuotes) {
  EXPECT_THAT(SplitList(" a, b ;c,,"), ElementsAre("a", "b", "c"));
  EXPECT_THAT(SplitList("exec:bot '1,2',it's,x"), ElementsAre("exec:bot '1,2'", "it's", "x"));
}

TEST(Toml, EntriesComeInOrderAsText) {
  const auto entries = ParseToml("format-version = 1\nz = 1e3\na = [“x”, 2]\n[t]\nk = true\nn = 50.000", "f");
  ASSERT_EQ(entries.size(), 4);
  EXPECT_EQ(entries[0].SingleValue(), "1000");
  EXPECT_THAT(entries[1].values, ElementsAre("x", "2"));
  EXPECT_EQ(entries[2].table + entries[2].key + entries[2].SingleValue(), "tktrue");
  EXPECT_EQ(entries[2].line, 5);
  EXPECT_EQ(entries[3].SingleValue(), "50.000");
}

TEST(Toml, FaultsHaveTheirLine) {
  const auto error = [](const std::string& text) { return InputErrorOf([&] { ParseToml(text, "f"); }); };
  EXPECT_THAT(error("\nbots = [greedy"), HasSubstr("f:2: 'bots = [greedy'"));
  EXPECT_THAT(error("a-b = 1\nA_B = 2"), HasSubstr("is given twice"));
  EXPECT_THAT(error("format-version = 2"), HasSubstr("f:1: this carcsim reads only format-version 1"));
  EXPECT_THAT(error("\n"), HasSubstr("f: the file is empty"));
  EXPECT_THAT(error("a.b.c = 1"), HasSubstr("f:1: 'b' takes"));
}

TEST(Toml, NestingIsBounded) {
  std::string dotted;
  for (int i = 0; i < 100'000; ++i) dotted += "a.";
  EXPECT_THROW(ParseToml(dotted + "a = 1", "f"), InputError);
  EXPECT_THROW(ParseToml("a = " + std::string(100'000, '['), "f"), InputError);
}

TEST(JsonInput, FaultsAndLimits) {
  const auto error = [](const std::string& text) { return InputErrorOf([&] { ParseJson(text, "f"); }); };
  EXPECT_THAT(error("{\n\"a\": 1,\n]}"), HasSubstr("f:3: not JSON"));
  EXPECT_THAT(error("{\"a\": [1, 2"), HasSubstr("cut short"));
  EXPECT_THAT(error(" \n"), HasSubstr("empty"));
  EXPECT_THAT(error(std::string(100'000, '[')), HasSubstr("nested more than 64"));
}

TEST(JsonInput, KeepsTheOrderOfKeys) {
  const std::string text = R"({"z":[1,-2,0.5,{"b":null,"a":true}],"a":{},"m":"x"})";
  EXPECT_EQ(ParseJson(text, "f").dump(), text);
}

TEST(JsonInput, IsRefusedBeforeItFillsTheMemory) {
  const auto error = [](const std::string& text) { return InputErrorOf([&] { ParseJson(text, "f"); }); };
  std::string items = "[";
  for (int i = 0; i <= 4'000'000; ++i) items += "{},";
  EXPECT_THAT(error(items), HasSubstr("f:1: more than 4000000 objects, lists and strings"));
  EXPECT_THAT(error("\n\"" + std::string(16 * kMebibyte, 'x')), HasSubstr("f:2: more than 16777216 bytes"));
}

}  // namespace
}  // namespace carcsim
