#include "worker/chunk_player.h"

#include <gmock/gmock.h>

#include <random>

#include "tests/worker/small_jobs.h"
#include "worker/chunk.h"

namespace carcsim {
namespace {

v1::Assignment AssignmentOf(const v1::Job& job, DeckRange decks, uint64_t key = 1) {
  v1::Assignment assignment;
  *assignment.mutable_job() = job;
  assignment.mutable_chunk()->set_job_key(key);
  assignment.mutable_chunk()->set_begin(decks.begin);
  assignment.mutable_chunk()->set_end(decks.end);
  return assignment;
}

std::vector<v1::Report> AllReports(ChunkPlayer& player) {
  std::vector<v1::Report> reports;
  while (true) {
    ChunkPlayer::Snapshot snapshot = player.Collect();
    for (ChunkPlayer::Played& played : snapshot.finished) reports.push_back(std::move(played.report));
    if (snapshot.holdings.empty()) return reports;
    player.WaitForNews(std::chrono::seconds(1));
  }
}

void AwaitAGame(ChunkPlayer& player) {
  while (player.Collect().holdings.at(0).games_played() == 0) player.WaitForNews(std::chrono::milliseconds(1));
}

TEST(ChunkPlayer, GivesOneDigestWhateverTheThreadsChunksAndOrder) {
  const v1::Job everything =
      JobOfMatch({.rules = {.players = 4, .expansions = kAllExpansions}, .bots = {{.kind = BotKind::kRandom}}}, 40);
  const std::vector<v1::Job> jobs = {SmallJob(300), SmallComparison(100), SmallComparison(60, 3), everything};
  std::vector<std::string> expected(jobs.size());
  std::ranges::transform(jobs, expected.begin(), PlainDigest);

  std::mt19937_64 random(1);
  for (const auto& [threads, largest_chunk] : {std::pair(1, 1), {1, 1000}, {2, 7}, {5, 3}, {5, 1000}}) {
    std::vector<v1::Assignment> chunks;
    for (size_t job = 0; job < jobs.size(); ++job) {
      for (uint64_t begin = 0; begin < DeckCount(jobs[job]); begin = chunks.back().chunk().end()) {
        const uint64_t end = std::min(begin + 1 + random() % largest_chunk, DeckCount(jobs[job]));
        chunks.push_back(AssignmentOf(jobs[job], {begin, end}, job));
      }
    }
    std::ranges::shuffle(chunks, random);
    ChunkPlayer player({.threads = threads});
    for (const v1::Assignment& chunk : chunks) player.Add(chunk);
    std::vector<v1::Tally> totals(jobs.size());
    for (const v1::Report& report : AllReports(player)) Add(report.tally(), totals[report.chunk().job_key()]);
    for (size_t job = 0; job < jobs.size(); ++job) {
      EXPECT_EQ(Digest(totals[job]), expected[job]) << "job " << job << ", " << threads << " threads";
    }
  }
}

TEST(ChunkPlayer, FinishesAnEndlessChunkEarlyWithItsFirstDecks) {
  ChunkPlayer player({.threads = 3});
  player.Add(AssignmentOf(SmallJob(kMaxGames), {50, kMaxGames}));
  AwaitAGame(player);
  player.FinishEarly();
  const v1::Tally tally = AllReports(player).at(0).tally();
  EXPECT_GT(tally.decks(), 0);
  EXPECT_EQ(Digest(tally), Digest(PlayDecks(SmallJob(kMaxGames), {50, 50 + tally.decks()})));
}

TEST(ChunkPlayer, LetsNothingOfADroppedChunkIntoTheNext) {
  ChunkPlayer player({.threads = 2});
  const v1::Assignment endless = AssignmentOf(SmallJob(kMaxGames), {20, kMaxGames});
  player.Add(endless);
  player.Add(AssignmentOf(SmallJob(kMaxGames), {0, 20}));
  AwaitAGame(player);
  player.Drop(endless.chunk());
  const std::vector<v1::Report> reports = AllReports(player);
  ASSERT_EQ(reports.size(), 1);
  EXPECT_EQ(Digest(reports[0].tally()), PlainDigest(SmallJob(20)));
}

TEST(ChunkPlayer, ReportsAJobThatItCannotPlayAndGoesOn) {
  v1::Job unknown = SmallJob(10);
  unknown.mutable_bots(0)->set_kind("oracle");
  ChunkPlayer player({.threads = 1});
  player.Add(AssignmentOf(unknown, {0, 10}, 1));
  player.Add(AssignmentOf(SmallJob(10), {0, 10}, 2));
  const std::vector<v1::Report> reports = AllReports(player);
  EXPECT_THAT(reports.at(0).failure(), testing::HasSubstr("unknown bot 'oracle'"));
  EXPECT_EQ(Digest(reports.at(1).tally()), PlainDigest(SmallJob(10)));
}

}  // namespace
}  // namespace carcsim
