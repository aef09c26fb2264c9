// What the bots do for speed, against the plain way of doing it.

#include <gtest/gtest.h>

#include <algorithm>

#include "engine/bots/greedy/greedy.h"
#include "engine/bots/heuristic/heuristic.h"
#include "tests/engine/test_game.h"

namespace carcsim {
namespace {

std::vector<RulesConfig> VariedRules() {
  std::vector<RulesConfig> varied = {RulesOf(2, kBaseOnly), RulesOf(5, kBaseOnly), RulesOf(4, kAllExpansions),
                                     RulesOf(3, kAllExpansions, Preset::kJCloisterZone)};
  for (const Expansion expansion : kAllExpansions) varied.push_back(RulesOf(2 + Index(expansion) % 3, {expansion}));
  RulesConfig without_their_rules = RulesOf(2, kBaseOnly);
  without_their_rules.tiles_only = {Expansion::kInnsCathedrals, Expansion::kRiver2, Expansion::kSiege,
                                    Expansion::kCult};
  varied.push_back(without_their_rules);
  for (const Variant variant : {Variant::kNoFarmers, Variant::kTinyCity2}) {
    varied.push_back(RulesOf(2, kBaseOnly));
    varied.back().variants.Add(variant);
  }
  return varied;
}

// Calls `check` at each player's decision of a game between `bot` and `random`.
template <typename Check>
void CheckOverAGame(const RulesConfig& rules, uint64_t seed, BotKind kind, Check check) {
  TestGame game(rules, seed);
  Bot bot({.kind = kind}, *game.state().rules);
  for (Random random(seed); game.Ask() && !testing::Test::HasFailure();) {
    const bool is_players = game.decision().ask >= Ask::kPlacement;
    if (is_players) check(game.state(), game.decision(), bot);
    const bool is_bots = is_players && game.decision().seat != 1;
    game.Answer(is_bots ? bot.Choose(game.state(), game.decision(), random) : game.AnyAnswer());
  }
}

TEST(ShortCuts, GiveGreedyTheLeadsThatJoiningGives) {
  uint64_t seed = 0;
  for (const RulesConfig& rules : VariedRules()) {
    CheckOverAGame(rules, ++seed, BotKind::kGreedy, [&](const State& state, const Decision& decision, Bot&) {
      if (decision.ask != Ask::kPlacement) return;
      for (const auto [placement, lead] : GreedyLeads(state, decision)) {
        ASSERT_EQ(lead, GreedyLead(state, decision.seat, placement)) << "seed " << seed;
      }
    });
  }
}

TEST(ShortCuts, GiveHeuristicTheValuesThatJoiningGives) {
  uint64_t seed = 0;
  for (const RulesConfig& rules : VariedRules()) {
    std::unique_ptr<heuristic::Survey> survey;
    CheckOverAGame(rules, ++seed, BotKind::kHeuristic, [&](const State& state, const Decision& decision, Bot& bot) {
      if (decision.ask != Ask::kPlacement) return;
      if (!survey) survey = std::make_unique<heuristic::Survey>(heuristic::Terms({}, *state.rules), *state.rules);
      survey->Begin(state, decision.seat, true);
      const heuristic::Claims claims(*survey);
      const std::vector<int> values = bot.Values(state, decision);
      for (int index = 0; index < decision.placements.Count(); ++index) {
        const Action placement = decision.placements.Nth(state.board.frontier(), index);
        ASSERT_EQ(values[index], heuristic::ValueOfLaying(*survey, claims, placement)) << "seed " << seed;
      }
    });
  }
}

// It keeps a layout of the last board that it saw, which must not show.
TEST(ShortCuts, LeaveHeuristicWithoutAMemory) {
  const RulesConfig rules = RulesOf(3, kAllExpansions);
  TestGame elsewhere(rules, 1);
  Bot distracted({}, *elsewhere.state().rules);
  int decisions = 0;
  CheckOverAGame(rules, 2, BotKind::kHeuristic, [&](const State& state, const Decision& decision, Bot& attentive) {
    if (++decisions % 5 != 0) return;
    elsewhere.Restart();
    elsewhere.PlayUntil([&] { return elsewhere.decision().ask == Ask::kPlacement; });
    distracted.Values(elsewhere.state(), elsewhere.decision());
    EXPECT_EQ(attentive.Values(state, decision), distracted.Values(state, decision)) << "decision " << decisions;
  });
  EXPECT_GT(decisions, 1000);
}

TEST(ShortCuts, FindTheSeatsOfFigures) {
  Random random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    FigureSet figures;
    SeatSet seats;
    for (int count = trial % 5; count > 0; --count) {
      const Figure figure = FigureOf(random.Below(kMaxPlayers), static_cast<FigureKind>(random.Below(kFigureKinds)));
      figures |= FigureSet(figure);
      seats.Add(OwnerOf(figure));
    }
    ASSERT_EQ(figures.Seats(), seats);
    if (!figures.Several()) {
      ASSERT_EQ(figures.SoleSeat(), seats);
    }
  }
}

}  // namespace
}  // namespace carcsim
