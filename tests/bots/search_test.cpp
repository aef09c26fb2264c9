#include <gtest/gtest.h>

#include <utility>

#include "engine/bots/search/endgame.h"
#include "engine/game/scoring.h"
#include "tests/bots/duel.h"

namespace carcsim {
namespace {

BotSpec SearchWith(int effort) { return {.kind = BotKind::kSearch, .settings = {{"effort", effort}}}; }

// Seat 0's chance to win and mean lead, by playing every option to the end.
class PlainExpectimax {
 public:
  using Outcome = std::pair<double, double>;

  // With two tiles left or fewer, it may leave the rest to the solver, which the tests check by itself there.
  explicit PlainExpectimax(bool trusts_short_ends = false) : trusts_short_ends_(trusts_short_ends) {}

  Outcome From(const State& start, size_t depth = 0) {
    if (levels_.size() == depth) levels_.push_back(std::make_unique_for_overwrite<Level>());
    auto& [state, decision, next] = *levels_[depth];
    state.CopyUsed(start);
    Advance(state, decision);
    if (state.over) {
      const SeatSet winners = Winners(state);
      return {winners.Has(0) / static_cast<double>(PopCount(winners.bits())), state.scores[0] - state.scores[1]};
    }
    if (trusts_short_ends_ && decision.ask == Ask::kPlacement && CanSolve(state, 2)) {
      const ExactMove best = SolveEndgame(state).at(0);
      return decision.seat == 0 ? Outcome{best.win_chance, best.margin} : Outcome{1 - best.win_chance, -best.margin};
    }
    std::vector<Action> options = ListOptions(state, decision);
    for (int index = 0; decision.ask == Ask::kTile && index < state.pile.Remaining(); ++index) {
      options.push_back(Valued(Verb::kDraw, state.pile.FirstOf(Stack::kMain) + index));
    }
    std::vector<Outcome> outcomes;
    Outcome mean;
    for (const Action option : options) {
      next.CopyUsed(state);
      Apply(next, option);
      outcomes.push_back(From(next, depth + 1));
      mean = {mean.first + outcomes.back().first / options.size(),
              mean.second + outcomes.back().second / options.size()};
    }
    return decision.ask == Ask::kTile ? mean
           : decision.seat == 0       ? std::ranges::max(outcomes)
                                      : std::ranges::min(outcomes);
  }

 private:
  struct Level {
    State state;
    Decision decision;
    State next;
  };
  bool trusts_short_ends_;
  std::vector<std::unique_ptr<Level>> levels_;
};

// Between `heuristic` bots, so that the end is close and followers are left.
TestGame EndgameOf(int seed, int tiles_left, bool starter_loses_ties) {
  RulesConfig rules = RulesOf(2, kBaseOnly);
  rules.variants.Set(Variant::kStarterLosesTies, starter_loses_ties);
  TestGame game(rules, seed);
  Bot bot({}, *game.state().rules);
  for (Random random; game.Ask();) {
    if (game.decision().ask == Ask::kPlacement && game.state().pile.Remaining() <= tiles_left) break;
    const bool is_chance = game.decision().ask == Ask::kTile;
    game.Answer(is_chance ? game.AnyAnswer() : bot.Choose(game.state(), game.decision(), random));
  }
  return game;
}

TEST(Endgame, AgreesWithPlayingEveryOption) {
  for (int seed = 0; seed < 14; ++seed) {
    TestGame game = EndgameOf(seed, seed < 4 ? 2 : seed % 2, seed % 3 == 0);
    ASSERT_TRUE(CanSolve(game.state()));
    const auto [wins, lead] = PlainExpectimax().From(game.state());
    const ExactMove best = SolveEndgame(game.state()).at(0);
    EXPECT_DOUBLE_EQ(best.win_chance, game.state().player == 0 ? wins : 1 - wins) << seed;
    EXPECT_DOUBLE_EQ(best.margin, game.state().player == 0 ? lead : -lead) << seed;
  }
}

TEST(Endgame, LosesNothingByPruningWithThreeTilesLeft) {
  for (int seed = 0; seed < 4; ++seed) {
    TestGame game = EndgameOf(seed, 3, false);
    ASSERT_TRUE(CanSolve(game.state()));
    const double sign = game.state().player == 0 ? 1 : -1;
    const auto [wins, lead] = PlainExpectimax(true).From(game.state());
    const ExactMove best = SolveEndgame(game.state()).at(0);
    EXPECT_NEAR(best.win_chance, 0.5 + sign * (wins - 0.5), 1e-9) << seed;
    EXPECT_NEAR(best.margin, sign * lead, 1e-9) << seed;
  }
}

TEST(Endgame, IsForTheLastTilesOfTwoPlayersBaseGames) {
  EXPECT_FALSE(CanSolve(EndgameOf(1, kMaxTilesToSolve + 1, false).state()));
  for (const RulesConfig& rules : {RulesOf(3, kBaseOnly), RulesOf(2, {Expansion::kTower})}) {
    TestGame game(rules, 1);
    EXPECT_FALSE(game.PlayUntil([&] { return CanSolve(game.state()); }));
  }
}

TEST(Search, PlaysTheExactMoveAtTheEnd) {
  for (int seed = 0; seed < 5; ++seed) {
    // The first of the exact tiles takes too long for a bot of little effort.
    TestGame game = EndgameOf(seed, kMaxTilesToSolve - seed % 2, false);
    Random random;
    const Action choice =
        Bot(SearchWith(seed % 2 == 0 ? 3000 : 1), *game.state().rules).Choose(game.state(), game.decision(), random);
    EXPECT_EQ(choice, SolveEndgame(game.state()).at(0).placement);
  }
}

TEST(Search, BeatsHeuristicOnASmallBudget) {
  EXPECT_GE(WinRate(RulesOf(2, kBaseOnly), SearchWith(300), {}, 100), 0.65);
}

TEST(Search, OverrulesHeuristicAboutAbbeysCapturesTheDragonAndBids) {
  using enum Expansion;
  const StepSet wanted = {Step::kTakeTile, Step::kCapture, Step::kDragon, Step::kAuction};
  StepSet overruled;
  for (int seed = 0; seed < 40 && overruled != wanted; ++seed) {
    TestGame game(RulesOf(2, {kAbbeyMayor, kTower, kPrincessDragon, kBridgesCastlesBazaars}), seed);
    Bot heuristic({}, *game.state().rules), search(SearchWith(400), *game.state().rules);
    for (Random random; game.Ask();) {
      const Decision& decision = game.decision();
      const Action usual =
          decision.ask < Ask::kPlacement ? game.AnyAnswer() : heuristic.Choose(game.state(), decision, random);
      if (decision.ask == Ask::kChoice && (wanted - overruled).Has(decision.step)) {
        overruled.Set(decision.step, search.Choose(game.state(), decision, random) != usual);
      }
      game.Answer(usual);
    }
  }
  for (const Step step : wanted - overruled) ADD_FAILURE() << "step " << Index(step);
}

TEST(Search, PlaysLegallyUnderAnyRules) {
  for (const Preset preset : {Preset::kClassic, Preset::kJCloisterZone}) {
    BotSpec search = SearchWith(1);
    search.settings.insert({{"depth", 2}, {"candidates", 3}});
    const Match match{.rules = RulesOf(3, kAllExpansions, preset), .bots = {search}, .audit = true};
    const Replay replay = ReplayRecord(Table(match).Record(0));
    EXPECT_TRUE(replay.finished && !replay.failure);
  }
}

TEST(Bots, PlayAGameAlikeWhateverTheyPlayedBefore) {
  const Match match{.rules = RulesOf(3, {Expansion::kAbbeyMayor}),
                    .bots = {SearchWith(1), {}, {.kind = BotKind::kGreedy}}};
  Table table(match);
  table.Play(7);
  EXPECT_EQ(table.Play(2).move_hash, Table(match).Play(2).move_hash);
}

}  // namespace
}  // namespace carcsim
