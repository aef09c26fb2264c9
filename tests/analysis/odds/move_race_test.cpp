// The race is run on moves whose true worth is known: a deck's luck and each game's own add to a move's margin.
#include "analysis/odds/move_race.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <map>

#include "analysis/tally.h"
#include "engine/base/random.h"

namespace carcsim {
namespace {

struct KnownMoves {
  v1::MoveSums Sums(int move, DeckRange decks) const {
    v1::MoveSums sums;
    sums.mutable_batch_decks()->Resize(kBatches, 0);
    sums.mutable_batch_wins()->Resize(kBatches, 0);
    sums.mutable_batch_margins()->Resize(kBatches, 0);
    for (uint64_t deck = decks.begin; deck < decks.end; ++deck) {
      Random common(MixInto(Scramble(seed), deck)), own(MixInto(MixInto(Scramble(seed), deck), move + 1));
      const int margin = worth[move] + int(common.Below(41)) - 20 + int(own.Below(21)) - 10;
      const int wins = margin > 0 ? kWholeWin : margin == 0 ? kWholeWin / 2 : 0;
      AddSample(wins, *sums.mutable_wins());
      AddSample(margin, *sums.mutable_margin());
      const int batch = deck % kBatches;
      ++(*sums.mutable_batch_decks())[batch];
      (*sums.mutable_batch_wins())[batch] += wins;
      (*sums.mutable_batch_margins())[batch] += margin;
    }
    return sums;
  }

  void Finish(MoveRace& race) {
    while (const MoveRace::Heat* heat = race.Next()) {
      std::vector<v1::MoveSums> sums;
      for (const int move : heat->moves) {
        EXPECT_EQ(heat->decks.begin, played[move]) << "each move plays the same decks, from the first on";
        played[move] = heat->decks.end;
        sums.push_back(Sums(move, heat->decks));
      }
      race.Absorb(sums);
    }
  }

  MoveRace Race(int entrants, uint64_t decks) {
    MoveRace race(entrants, decks);
    Finish(race);
    return race;
  }

  std::vector<int> worth;
  uint64_t seed = 1;
  std::map<int, uint64_t> played;
};

TEST(MoveRace, FindsTheBestOfManyAndDropsTheRestEarly) {
  for (uint64_t seed = 0; seed < 5; ++seed) {
    KnownMoves moves{.seed = seed};
    for (int move = 0; move < 60; ++move) moves.worth.push_back(move == 37 ? 3 : -move / 4);
    const MoveRace race = moves.Race(60, 1000);
    const std::vector<RankedMove> ranking = race.Ranking();
    ASSERT_EQ(ranking.size(), 60);
    EXPECT_EQ(ranking[0].move, 37);
    EXPECT_EQ(ranking[0].games, 1000);
    EXPECT_TRUE(ranking[1].clearly_worse);
    EXPECT_TRUE(
        std::ranges::is_sorted(ranking, std::greater(), [](auto& ranked) { return ranked.figures.win_rate.value; }));
    uint64_t games = 0;
    for (const RankedMove& ranked : ranking) games += ranked.games;
    EXPECT_LE(games, race.PlannedGames());
    EXPECT_LT(moves.played[59], 100);
  }
}

TEST(MoveRace, SeldomTellsEqualMovesApart) {
  int told_apart = 0;
  for (uint64_t seed = 0; seed < 100; ++seed) {
    KnownMoves moves{.worth = {0, 0}, .seed = seed};
    told_apart += moves.Race(2, 200).Ranking()[1].clearly_worse;
  }
  EXPECT_LE(told_apart, 15);
}

TEST(MoveRace, RanksALateMoveOnAllTheDecks) {
  KnownMoves moves{.worth = {0, -5, -9, 8}};
  MoveRace race = moves.Race(3, 400);
  race.AddLateMove();
  moves.Finish(race);
  EXPECT_EQ(race.Ranking()[0].move, 3);
  EXPECT_EQ(race.Ranking()[0].games, 400);
  EXPECT_TRUE(race.Ranking()[1].clearly_worse);
}

TEST(MoveRace, CopesWithOneGameAndWithSureResults) {
  KnownMoves single{.worth = {0, 1, 2}};
  for (const RankedMove& ranked : single.Race(3, 1).Ranking()) EXPECT_FALSE(ranked.clearly_worse);
  KnownMoves sure{.worth = {-100, 100, 110, -110, -120, -130}};
  const std::vector<RankedMove> ranking = sure.Race(6, 200).Ranking();
  EXPECT_EQ(ranking[0].move, 2);
  EXPECT_EQ(ranking[1].figures.win_rate.value, 1);
  EXPECT_EQ(ranking[2].figures.win_rate.value, 0);
}

TEST(GapBetween, CoversTheTrueGapAndLeavesOutTheLuckOfTheDecks) {
  int covered = 0;
  for (uint64_t seed = 0; seed < 300; ++seed) {
    const KnownMoves moves{.worth = {2, 0}, .seed = seed};
    const v1::MoveSums first = moves.Sums(0, {0, 200}), second = moves.Sums(1, {0, 200});
    const Interval gap = *GapBetween(first, second).margin.interval;
    covered += gap.Contains(2);
    EXPECT_LT(gap.HalfWidth(), FiguresOf(first).margin.interval->HalfWidth());
  }
  EXPECT_THAT(covered, testing::AllOf(testing::Ge(273), testing::Le(296)));
}

TEST(MoveRace, TheTiedMovesComeFirstAndIncludeEveryFinalistThatIsNotClearlyBehind) {
  int below_a_worse_move = 0;
  for (uint64_t seed = 0; seed < 20; ++seed) {
    KnownMoves moves{.seed = seed};
    for (int move = 0; move < 60; ++move) moves.worth.push_back(move == 0 ? 1 : -move / 20);
    const std::vector<RankedMove> ranking = moves.Race(60, 512).Ranking();
    EXPECT_FALSE(ranking[0].clearly_worse);
    EXPECT_TRUE(std::ranges::is_sorted(ranking, {}, &RankedMove::clearly_worse)) << seed;
    for (const RankedMove& ranked : ranking) {
      if (!ranked.clearly_worse || IsClearLead(ranked.behind)) continue;
      EXPECT_LT(ranked.games, 512) << seed;
      ++below_a_worse_move;
    }
  }
  EXPECT_GT(below_a_worse_move, 0) << "no race had a dropped move with a wide interval";
}

}  // namespace
}  // namespace carcsim
