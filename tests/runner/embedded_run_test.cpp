#include <gmock/gmock.h>

#include <atomic>
#include <vector>

#include "analysis/stopping.h"
#include "engine/text/input_error.h"
#include "runner/run_job.h"
#include "tests/support/temp_folder.h"
#include "tests/worker/small_jobs.h"

namespace carcsim {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

v1::Job UntilError(double error) {
  v1::Job job = SmallJob(kMaxGames);
  job.mutable_stopping()->mutable_until_error()->set_error(error);
  return job;
}

std::vector<NamedResult> RunShards(const v1::Job& job, uint32_t count) {
  std::vector<NamedResult> parts;
  parts.reserve(count);
  for (uint32_t index = 0; index < count; ++index) {
    parts.push_back({"part" + std::to_string(index), RunJob(job, {.threads = 1, .shard = Shard{index, count}})});
  }
  return parts;
}

TEST(EmbeddedRun, GivesOneDigestWhateverTheThreads) {
  for (const v1::Job& job : {SmallJob(3000), SmallComparison(200), SmallComparison(100, 3)}) {
    const std::string expected = PlainDigest(job);
    for (const int threads : {1, 2, 7}) {
      const v1::Result result = RunJob(job, {.threads = threads});
      EXPECT_EQ(result.digest(), expected);
      EXPECT_EQ(result.ending(), v1::Result::ENDING_COMPLETE);
      EXPECT_EQ(result.tally().games(), job.games());
    }
  }
}

TEST(EmbeddedRun, StopsAtTheFirstCheckpointThatMeetsTheRule) {
  const v1::Job job = UntilError(0.6);
  v1::Tally expected;
  do {
    Add(PlayDecks(job, {expected.decks(), NextCheckpoint(expected.decks())}), expected);
  } while (!ShouldStop(job, expected));

  for (const int threads : {1, 5}) {
    uint64_t rows = 0;
    const v1::Result result =
        RunJob(job, {.threads = threads, .on_game = [&](uint64_t, const GameOutcome&) { ++rows; }});
    EXPECT_EQ(result.digest(), Digest(expected));
    EXPECT_EQ(result.ending(), v1::Result::ENDING_STOPPED);
    EXPECT_EQ(rows, expected.games());
  }
}

TEST(EmbeddedRun, ShowsEachGameOnceAndInOrder) {
  v1::Job job = SmallJob(10'000);
  job.set_first_deck(100);
  uint64_t next = 100 + 5000;
  int64_t first_seat = 0;
  const auto check = [&](uint64_t game, const GameOutcome& outcome) {
    ASSERT_EQ(game, next++);
    first_seat += outcome.scores[0];
  };
  const v1::Result result = RunJob(job, {.threads = 3, .shard = Shard{1, 2}, .on_game = check});
  EXPECT_EQ(next, 100 + 10'000);
  EXPECT_EQ(first_seat, result.tally().seats(0).score().sum());
}

TEST(EmbeddedRun, GivesTheFirstGamesWhenInterrupted) {
  std::atomic<bool> interrupted = false;
  const auto interrupt = [&](uint64_t game, const GameOutcome&) { interrupted = game > 50; };
  const v1::Result result =
      RunJob(SmallJob(kMaxGames), {.threads = 3, .on_game = interrupt, .interrupted = &interrupted});
  EXPECT_EQ(result.ending(), v1::Result::ENDING_PARTIAL);
  ASSERT_GT(result.tally().games(), 50);
  EXPECT_EQ(result.digest(), PlainDigest(SmallJob(result.tally().games())));
}

TEST(Shards, MergeInAnyOrderToTheWholeJob) {
  const v1::Job job = SmallComparison(10);
  for (const uint32_t count : {2, 3, 8}) {  // Some of eight shards of five decks are empty.
    std::vector<NamedResult> parts = RunShards(job, count);
    EXPECT_EQ(parts[0].result.ending(), v1::Result::ENDING_SHARD);
    std::ranges::reverse(parts);
    const MergedShards merged = MergeShards(parts);
    EXPECT_EQ(merged.result.digest(), PlainDigest(job));
    EXPECT_EQ(merged.result.ending(), v1::Result::ENDING_COMPLETE);
    EXPECT_EQ(merged.missing, "");
  }
}

TEST(Shards, ThatAreMissingAreNamed) {
  const std::vector<NamedResult> all = RunShards(SmallJob(80), 8);
  const MergedShards merged = MergeShards(std::vector{all[0], all[1], all[3], all[4]});
  EXPECT_EQ(merged.missing, "shards 2, 5-7 of 8");
  EXPECT_EQ(merged.result.ending(), v1::Result::ENDING_PARTIAL);
  EXPECT_EQ(MergeShards(std::vector{{"rest", merged.result}, all[5], all[6], all[7]}).missing, "shard 2 of 8");
  EXPECT_EQ(MergeShards(std::vector{all[0], RunShards(SmallJob(80), 2)[1]}).missing, "games 10-39");
}

TEST(Shards, ThatDoNotBelongTogetherAreRefused) {
  const std::vector<NamedResult> halves = RunShards(SmallJob(20), 2);
  const auto refused = [&](const NamedResult& other, const std::string& why) {
    EXPECT_THAT([&] { MergeShards(std::vector{halves[0], other}); }, ThrowsMessage<InputError>(HasSubstr(why)));
  };
  refused(halves[0], "overlap");
  refused(RunShards(SmallJob(20), 3)[1], "both hold game 6");
  refused(RunShards(SmallJob(20, 2), 2)[1], "different jobs");
  NamedResult foreign = halves[1];
  foreign.result.set_engine_signature("other");
  refused(foreign, "different engines");
  EXPECT_THROW(RunJob(UntilError(1), {.shard = Shard{0, 2}}), InputError);
}

TEST(Checkpoint, CarriesOnToALargerJob) {
  const TempFolder folder;
  uint64_t played = 0;
  const RunOptions options{.checkpoint_file = folder.Path("saved"),
                           .on_game = [&](uint64_t game, const GameOutcome&) { EXPECT_EQ(game, played++); }};
  RunJob(SmallJob(100), options);
  EXPECT_EQ(RunJob(SmallJob(250), options).digest(), PlainDigest(SmallJob(250)));
  EXPECT_EQ(RunJob(SmallJob(250), options).digest(), PlainDigest(SmallJob(250)));
  EXPECT_EQ(played, 250);
}

TEST(Checkpoint, ThatDoesNotFitIsRefusedAndKept) {
  const TempFolder folder;
  RunJob(SmallJob(100), {.checkpoint_file = folder.Path("saved")});
  const std::string good = folder.Read("saved");
  const auto refused = [&](const std::string& bytes, const v1::Job& job, const std::string& why) {
    const RunOptions options{.checkpoint_file = folder.Write("saved", bytes)};
    EXPECT_THAT([&] { RunJob(job, options); }, ThrowsMessage<InputError>(HasSubstr(why)));
    EXPECT_EQ(folder.Read("saved"), bytes);
  };
  refused(good, SmallJob(100, 2), "another job");
  refused(good, SmallJob(50), "already holds 100 games");
  refused(good.substr(0, good.size() / 2), SmallJob(100), "damaged");
  refused("my thesis\n", SmallJob(100), "some other file");
  EXPECT_THROW(RunJob(SmallJob(1), {.checkpoint_file = folder.Path("no/folder")}), InputError);
}

}  // namespace
}  // namespace carcsim
