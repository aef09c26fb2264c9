#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/end_to_end/quick_job.h"

namespace carcsim {
namespace {

using testing::HasSubstr;

class Merge : public testing::Test {
 protected:
  std::string Shard(const std::string& shard, const std::string& seed = "18446744073709551615") {
    std::string path = folder_.Path(std::to_string(files_++) + ".json");
    QuickResult({"--games", "10", "--bots", "random", "--seed", seed, "--shard", shard, "--out", path});
    return path;
  }

  void ExpectRefused(const std::string& text, const std::string& cause) {
    const Finished merge = RunCarcsim({"merge", folder_.Write("bad.json", text)});
    EXPECT_EQ(merge.status, 2) << merge;
    EXPECT_THAT(merge.err, testing::AllOf(HasSubstr("bad.json"), HasSubstr(cause)));
  }

  TempFolder folder_;
  int files_ = 0;
};

TEST_F(Merge, ShardsAddUpToTheWholeJobEvenIfSomeAreEmpty) {
  std::vector<std::string> arguments = {"merge", "--format", "json"};
  for (int index = 6; index >= 0; --index) arguments.push_back(Shard(std::to_string(index) + "/7"));
  const Finished merge = RunCarcsim(arguments);
  ASSERT_EQ(merge.status, 0) << merge;
  nlohmann::json merged = nlohmann::json::parse(merge.out);
  const nlohmann::json whole = QuickResult({"--games", "10", "--bots", "random", "--seed", "18446744073709551615"});
  merged["timing"] = whole.at("timing");
  EXPECT_EQ(merged, whole);
}

TEST_F(Merge, NamesMissingShardsAndTakesThemLater) {
  const Finished merge = RunCarcsim({"merge", Shard("0/3"), Shard("2/3"), "--out", folder_.Path("some.json")});
  EXPECT_EQ(merge.status, 1);
  EXPECT_THAT(merge.err, HasSubstr("shard 1 of 3"));
  EXPECT_THAT(merge.out, HasSubstr("partial"));
  EXPECT_EQ(RunCarcsim({"merge", folder_.Path("some.json"), Shard("1/3")}).status, 0);
}

TEST_F(Merge, RefusesOverlapsAndOtherJobs) {
  const Finished overlap = RunCarcsim({"merge", Shard("0/2"), Shard("0/3")});
  EXPECT_EQ(overlap.status, 2);
  EXPECT_THAT(overlap.err, HasSubstr("overlap"));
  const Finished other = RunCarcsim({"merge", Shard("0/2"), Shard("1/2", "5")});
  EXPECT_EQ(other.status, 2);
  EXPECT_THAT(other.err, HasSubstr("different jobs"));
}

TEST_F(Merge, RefusesDamagedFiles) {
  const std::string text = FileBytes(Shard("0/1"));
  const auto with = [&](const char* pointer, const nlohmann::json& value) {
    nlohmann::json changed = nlohmann::json::parse(text);
    changed[nlohmann::json::json_pointer(pointer)] = value;
    return changed.dump();
  };
  ExpectRefused(text.substr(0, text.size() / 2), "cut short");
  ExpectRefused("[1]", "not a result");
  ExpectRefused(with("/format_version", 2), "format_version");
  ExpectRefused(with("/tally/closest_game/game", 9999), "damaged");
  ExpectRefused(with("/tally/seats/0/score/sum", 1), "damaged");
  ExpectRefused(with("/job/sead", 1), "sead");
  ExpectRefused(with("/job/rules/players", 0), "players");
  ExpectRefused(with("/timing", nullptr), "cpu_seconds");
  ExpectRefused(with("/tally/seats", std::vector(500'000, 0)), "'tally' has more than 500000 values");
}

TEST_F(Merge, ReadsAResultAsPowerShellSavesIt) {
  std::string utf16 = "\xFF\xFE";
  for (const char letter : FileBytes(Shard("0/1"))) {
    if (letter == '\n') utf16 += {'\r', '\0'};
    utf16 += {letter, '\0'};
  }
  const Finished merge = RunCarcsim({"merge", folder_.Write("wide.json", utf16)});
  EXPECT_EQ(merge.status, 0) << merge;
}

}  // namespace
}  // namespace carcsim
