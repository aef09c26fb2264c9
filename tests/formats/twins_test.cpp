#include <gtest/gtest.h>

#include "tests/formats/games.h"

namespace carcsim {
namespace {

void ExpectToBeTheirTwins(const std::vector<std::filesystem::path>& files) {
  for (const std::filesystem::path& file : files) {
    SCOPED_TRACE(file);
    const Replay imported = ReplayGameFile(file);
    EXPECT_EQ(Verdict(imported), "ok");
    EXPECT_TRUE(imported.finished);
    EXPECT_EQ(imported.record, ReplayGameFile(std::filesystem::path(file).replace_extension(".carc")).record);
  }
}

TEST(SharedImports, SavesAreTheGamesOfTheirTwinRecords) {
  auto saves = SharedFiles("imports/jcz", ".jcz");
  std::erase_if(saves,
                [](const auto& save) { return save.parent_path().filename() == "public"; });  // They have no twins.
  if (saves.empty()) GTEST_SKIP() << "there is no ../shared/imports/jcz";
  ExpectToBeTheirTwins(saves);
}

TEST(SharedImports, LogsAreTheGamesOfTheirTwinRecords) {
  const auto logs = SharedFiles("imports/bga", ".json");
  if (logs.empty()) GTEST_SKIP() << "there is no ../shared/imports/bga";
  ExpectToBeTheirTwins(logs);
}

}  // namespace
}  // namespace carcsim
