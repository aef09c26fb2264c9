// Jobs that start from a position: their fates and their moves.
#include <gmock/gmock.h>

#include <numeric>
#include <set>

#include "analysis/intervals.h"
#include "analysis/job.h"
#include "analysis/odds/candidates.h"
#include "analysis/odds/prospects.h"
#include "analysis/tally.h"
#include "analysis/tally_check.h"
#include "engine/records/notation.h"
#include "engine/text/input_error.h"
#include "tests/analysis/odds/played_games.h"
#include "worker/deck_player.h"

namespace carcsim {
namespace {

v1::Job JobFrom(const RecordedPosition& position, uint64_t games, std::vector<std::string> moves = {}) {
  return JobOfMatch({.rules = position.state.rules->config(),
                     .bots = {{.kind = BotKind::kRandom}},
                     .start = position.record.Text(),
                     .moves = std::move(moves)},
                    games);
}

v1::Job JobOfSomeMoves(uint64_t decks) {
  const SharedPosition position = WithSomeTile(*PositionInRandomGame({}, 2, 41));
  std::vector<std::string> moves;
  for (const MoveLines& move : CandidatesFor(position->state, 3).moves) moves.push_back(TextOf(move));
  return JobFrom(*position, 3 * decks, moves);
}

uint64_t GamesOfAllSeats(const v1::SeatCounts& counts) {
  return std::accumulate(counts.games().begin(), counts.games().end(), uint64_t{0});
}

TEST(Fates, AgreeWithTheExactChances) {
  constexpr uint64_t kGames = 10'000;
  for (const int players : {2, 3}) {
    SharedPosition position = PositionInRandomGame({.players = players}, 1, 60);
    if (players == 3) position = WithSomeTile(*position);
    const v1::Tally tally = PlayDecks(JobFrom(*position, kGames), {0, kGames});
    ASSERT_LT(tally.events().at("tile_discarded").sum(), kGames / 100) << "the exact chances assume none";
    const Prospects prospects = ProspectsOf(position->state, TilesLeftIn(position->state));
    for (const Hole& hole : prospects.holes) {
      const std::string name = CellName(hole.cell);
      for (Seat seat = 0; seat < players; ++seat) {
        const uint64_t drawn = tally.fates().drawn().at(name).games(seat);
        EXPECT_TRUE(EstimateProportion(drawn, kGames, 0.99999).interval->Contains(hole.chances[seat].value))
            << name << ": " << drawn << " against " << hole.chances[seat].exact;
        EXPECT_LE(tally.fates().filled().at(name).games(seat), drawn);
      }
    }
    for (const Prospect& feature : prospects.features) {
      const auto& finished = tally.fates().finished().at(PlaceName(position->state.board, feature.follower));
      EXPECT_TRUE(!feature.trapped || GamesOfAllSeats(finished) == 0);
    }
  }
}

// The oracle reads the games' records.
TEST(Fates, SayWhoFilledEachHoleAndFinishedEachFeature) {
  constexpr uint64_t kGames = 40;
  const SharedPosition position =
      TypedPosition("draw U\np1 place 1,0 0\ndraw N\np2 place 0,-1 180\np2 deploy small 0,-1 city:S");
  const Prospect city = ProspectsOf(position->state, TilesLeftIn(position->state)).features.at(0);
  const v1::Job job = JobFrom(*position, kGames);
  Table table(MatchOfJob(job));
  std::array<uint64_t, 2> filled{}, finished{};
  for (uint64_t game = 0; game < kGames; ++game) {
    const std::string record = table.Record(game);
    const int tiles = table.FinalState().board.tiles().size() - 1;
    for (const Seat seat : {0, 1}) filled[seat] += record.find(PlayerName(seat) + " place 2,0 ") != std::string::npos;
    if (!table.FinalState().board.FeatureOf(city.follower).Complete()) continue;
    int turn = 2;
    while (turn < tiles &&
           !ReplayRecord(record, {.turn = turn}).position->state.board.FeatureOf(city.follower).Complete())
      ++turn;
    ++finished[(turn - 1) % 2];
  }
  const v1::Fates fates = PlayDecks(job, {0, kGames}).fates();
  EXPECT_THAT(fates.filled().at("2,0").games(), testing::ElementsAreArray(filled));
  EXPECT_THAT(fates.finished().at(PlaceName(position->state.board, city.follower)).games(),
              testing::ElementsAreArray(finished));
  EXPECT_GT(finished[0] * finished[1] * filled[0] * filled[1], 0);
}

TEST(PositionJobs, AddUpAlikeInAnyChunks) {
  const RulesConfig all{.players = 3, .expansions = kAllExpansions};
  for (const v1::Job& job : {JobFrom(*PositionInRandomGame(all, 0, 250), 20), JobOfSomeMoves(100)}) {
    const v1::Tally whole = PlayDecks(job, {0, DeckCount(job)});
    DeckPlayer player(job, {});
    v1::Tally total;
    for (uint64_t deck = DeckCount(job); deck-- > 0;) {
      player.Play(deck);
      if (deck % 7 == 0) Add(player.TakeTally(), total);
    }
    EXPECT_EQ(Digest(total), Digest(whole));
    EXPECT_EQ(FindInconsistency(job, total), std::nullopt);
  }
}

TEST(PositionJobs, HaveTheirSectionsCheckedAndDigested) {
  const auto expect_found = [](const v1::Job& job, const auto& damage) {
    const v1::Tally sound = PlayDecks(job, {0, DeckCount(job)});
    v1::Tally damaged = sound;
    damage(damaged);
    EXPECT_NE(FindInconsistency(job, damaged), std::nullopt);
    EXPECT_NE(Digest(damaged), Digest(sound));
  };
  const v1::Job fates = JobFrom(*TypedPosition(""), 5), moves = JobOfSomeMoves(5);
  expect_found(fates, [](v1::Tally& tally) { tally.clear_fates(); });
  expect_found(fates, [](v1::Tally& tally) { tally.mutable_fates()->mutable_filled()->at("1,0").set_games(0, 6); });
  expect_found(fates, [](v1::Tally& tally) { tally.mutable_fates()->mutable_drawn()->at("1,0").add_games(0); });
  expect_found(moves, [](v1::Tally& tally) { tally.mutable_moves()->RemoveLast(); });
  expect_found(moves, [](v1::Tally& tally) { tally.mutable_moves(1)->set_batch_wins(63, 1); });
  expect_found(moves, [](v1::Tally& tally) { tally.mutable_moves(2)->mutable_batch_decks()->RemoveLast(); });
}

TEST(PositionJobs, PlayEachMoveAsAJobThatStartsAfterIt) {
  const v1::Job job = JobOfSomeMoves(50);
  const v1::Tally tally = PlayDecks(job, {0, 50});
  const SharedPosition start = StartOf(MatchOfJob(job));
  for (int move = 0; move < job.moves_size(); ++move) {
    const v1::Tally alone = PlayDecks(JobFrom(*PositionAfter(*start, job.moves(move)), 50), {0, 50});
    EXPECT_EQ(tally.moves(move).wins().sum(), alone.seats(start->state.player).wins().sum());
    EXPECT_EQ(tally.moves(move).margin().squares(), alone.seats(start->state.player).margin().squares());
  }
}

TEST(PositionJobs, RefuseMovesThatCannotBePlayed) {
  v1::Job illegal = JobOfSomeMoves(1), without_start = illegal, too_many = illegal;
  illegal.set_moves(1, "p2 place 90,90 0");
  without_start.clear_start();
  while (too_many.moves_size() <= kMaxMovesInMatch) too_many.add_moves(std::string(too_many.moves(0)));
  EXPECT_THAT([&] { ReadyJob(illegal).message(); },
              testing::ThrowsMessage<InputError>(testing::StartsWith("move 2, line 1: ")));
  EXPECT_THROW(ReadyJob(without_start).message(), InputError);
  EXPECT_THROW(ReadyJob(too_many).message(), InputError);
}

TEST(Candidates, AreEachDistinctMoveOnce) {
  // Beside the start tile, a monastery fits in the south alone; a straight road also to the east and west.
  EXPECT_EQ(CandidatesFor(TypedPosition("draw B")->state, 100).moves.size(), 3);
  const SharedPosition road = TypedPosition("draw U");
  const Candidates candidates = CandidatesFor(road->state, 100);
  std::set<std::string> keys;
  for (const MoveLines& move : candidates.moves) keys.insert(MoveKey(*road, move));
  EXPECT_EQ(candidates.legal, 12);
  EXPECT_EQ(keys.size(), 12);
  EXPECT_TRUE(keys.contains(MoveKey(*road, {"p1 place 1,0 180", "p1 deploy small 1,0 road:E"})));
}

TEST(Candidates, AreWholeLegalMovesUnderAllSets) {
  for (const Preset preset : {Preset::kClassic, Preset::kJCloisterZone}) {
    RulesConfig rules{.players = 3, .expansions = kAllExpansions};
    rules.UsePreset(preset);
    for (const int turn : {3, 40, 150}) {
      const SharedPosition before = PositionInRandomGame(rules, turn, turn);
      const SharedPosition position = HasTileInHand(before->state) ? before : WithSomeTile(*before);
      for (const MoveLines& move : CandidatesFor(position->state, 20).moves) {
        EXPECT_NO_THROW(PositionAfter(*position, TextOf(move))) << TextOf(move);
        EXPECT_EQ(FirstMoveOf(*position, move), move);
      }
    }
  }
}

}  // namespace
}  // namespace carcsim
