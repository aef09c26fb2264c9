// What the bots do for speed, against the plain way of doing it.

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <numeric>

#include "engine/bots/greedy/greedy.h"
#include "engine/bots/heuristic/distances.h"
#include "engine/bots/heuristic/layout.h"
#include "engine/play/signature.h"
#include "engine/play/table.h"
#include "tests/engine/test_game.h"

namespace carcsim {
namespace {

std::vector<RulesConfig> VariedRules() {
  std::vector<RulesConfig> varied = {RulesOf(2, kBaseOnly), RulesOf(5, kBaseOnly), RulesOf(4, kAllExpansions),
                                     RulesOf(3, kAllExpansions, Preset::kJCloisterZone)};
  for (const Expansion expansion : kEverySet) varied.push_back(RulesOf(2 + Index(expansion) % 3, {expansion}));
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

// It keeps a layout of the last board that it saw, and the judge's last weights, which must not show.
TEST(ShortCuts, LeaveHeuristicWithoutAMemory) {
  uint64_t seed = 0;
  int decisions = 0;
  for (const RulesConfig& rules : VariedRules()) {
    TestGame elsewhere(rules, 1000);
    elsewhere.PlayUntil([&] { return elsewhere.decision().ask == Ask::kPlacement; });
    Bot distracted({}, *elsewhere.state().rules);
    CheckOverAGame(
        rules, ++seed, BotKind::kHeuristic, [&](const State& state, const Decision& decision, Bot& attentive) {
          if (++decisions % 3 != 0) return;
          Random random;
          distracted.Choose(elsewhere.state(), elsewhere.decision(), random);
          attentive.BeginGame();  // Drops the figure that it planned with its placement.
          EXPECT_EQ(attentive.Choose(state, decision, random), distracted.Choose(state, decision, random))
              << "seed " << seed;
          EXPECT_EQ(attentive.Values(state, decision), distracted.Values(state, decision)) << "seed " << seed;
        });
  }
  EXPECT_GT(decisions, 10'000);
}

// Bridges add segments to old tiles, where an earlier game may have left its notes.
TEST(ShortCuts, KeepALayoutThatEqualsAFreshOne) {
  const auto describe = [](const heuristic::Layout& layout, const Board& board) {
    std::vector<int> facts;
    board.ForEachFeature([&](FeatureId id) {
      facts.push_back(PopCount(layout.CitiesOf(id)));
      if (board[id].Is(FeatureKind::kField)) facts.push_back(layout.HasCities(id));
      if (!board[id].IsLine()) return;
      auto needs = layout.CellsOf(id).needs;
      std::ranges::sort(needs);
      facts.insert(facts.end(), needs.begin(), needs.end());
    });
    return facts;
  };
  TestGame game(
      RulesOf(4, {Expansion::kBridgesCastlesBazaars, Expansion::kAbbeyMayor, Expansion::kTunnel, Expansion::kFerries}),
      1);
  const auto kept = std::make_unique<heuristic::Layout>();
  for (int round = 0; round < 30; ++round, game.Restart()) {
    for (; game.Ask(); game.Answer(game.AnyAnswer())) {
      if (game.decision().ask != Ask::kPlacement) continue;
      const auto fresh = std::make_unique<heuristic::Layout>();
      kept->CatchUp(game.state());
      fresh->CatchUp(game.state());
      ASSERT_EQ(describe(*kept, game.state().board), describe(*fresh, game.state().board)) << "game " << round;
    }
  }
}

TEST(ShortCuts, PlanAFigureThatIsAsGoodAsTheBest) {
  double lost = 0, at_stake = 0;
  for (int seed = 0; seed < 40; ++seed) {
    TestGame game(RulesOf(2 + seed % 3, kBaseOnly), seed);
    Bot bot({.settings = {{"most_farmers", seed % 4}}}, *game.state().rules);
    for (Random random; game.Ask();) {
      const Decision& decision = game.decision();
      const Action choice =
          decision.ask < Ask::kPlacement ? game.AnyAnswer() : bot.Choose(game.state(), decision, random);
      if (decision.step == Step::kAction) {
        const std::vector<int> values = bot.Values(game.state(), decision);
        lost += std::ranges::max(values) -
                values.at(std::ranges::find(decision.options, choice) - decision.options.begin());
        at_stake += std::ranges::max(values);
      }
      game.Answer(choice);
    }
  }
  EXPECT_LT(lost, at_stake / 100);
}

// Of the games of `bot` against itself: how much of what exact values put between its best placement and an average one
// its own choices give up.
double ShareLostByEstimating(const RulesConfig& rules, const BotSpec& spec, int games) {
  double lost = 0, at_stake = 0;
  for (int seed = 0; seed < games; ++seed) {
    TestGame game(rules, seed);
    Bot bot(spec, *game.state().rules);
    for (Random random; game.Ask();) {
      const Decision& decision = game.decision();
      const Action choice =
          decision.ask < Ask::kPlacement ? game.AnyAnswer() : bot.Choose(game.state(), decision, random);
      if (decision.ask == Ask::kPlacement) {
        const std::vector<Action> options = ListOptions(game.state(), decision);
        const std::vector<int> values = bot.Values(game.state(), decision);
        lost += std::ranges::max(values) - values.at(std::ranges::find(options, choice) - options.begin());
        at_stake += std::ranges::max(values) - std::reduce(values.begin(), values.end(), 0.0) / values.size();
      }
      game.Answer(choice);
    }
  }
  return lost / at_stake;
}

// The estimates must follow from whatever weights a user gives.
TEST(ShortCuts, LoseLittleWithAnyStyle) {
  const std::vector<std::map<std::string, int>> styles = {
      {},
      {{"rivalry", 160}, {"rival_hand", 200}},
      {{"city_points", 140}, {"city_growth", 600}, {"road_points", 60}, {"first_farmer_tile", 45}},
      {{"field_points", 100}, {"field_growth", 60}, {"field_join", 80}},
      {{"city_join", 150}, {"road_join", 150}, {"field_join", 130}},
      {{"road_points", 250}, {"city_points", 30}, {"road_growth", 500}, {"free_road", 90}, {"hand", 200}},
      {{"rivalry", 0}, {"monastery_points", 250}, {"city_presence", 50}, {"city_exposure", 30}, {"trapped", 2500}},
  };
  for (size_t style = 0; style < styles.size(); ++style) {
    const BotSpec bot = {.settings = styles[style]};
    EXPECT_LT(ShareLostByEstimating(RulesOf(2, kBaseOnly), bot, 100), 0.04) << "style " << style;
    EXPECT_LT(ShareLostByEstimating(RulesOf(4, kAllExpansions), bot, 3), 0.25) << "style " << style;
  }
}

TEST(ShortCuts, LoseLittleWhereTheActionIsForeseen) {
  for (const Expansion set : {Expansion::kTower, Expansion::kPrincessDragon, Expansion::kPlague, Expansion::kBigTop,
                              Expansion::kMonasteries}) {
    EXPECT_LT(ShareLostByEstimating(RulesOf(3, {set}), {}, 20), 0.04) << Name(set);
  }
}

// Barns dwarf all else only among many sets.
TEST(ShortCuts, LoseLittleWithBarnsAmongAFewSets) {
  const RulesConfig rules = RulesOf(6, {Expansion::kAbbeyMayor, Expansion::kWheelOfFortune, Expansion::kTower,
                                        Expansion::kTradersBuilders, Expansion::kRiver2});
  EXPECT_LT(ShareLostByEstimating(rules, {}, 5), 0.08);
}

TEST(ShortCuts, LoseNothingIfEveryPlacementIsValued) {
  EXPECT_EQ(ShareLostByEstimating(RulesOf(3, kAllExpansions), {.settings = {{"shortlist", 0}}}, 1), 0);
  EXPECT_EQ(ShareLostByEstimating(RulesOf(2, kBaseOnly), {.settings = {{"shortlist", 1000}}}, 20), 0);
}

// The last of them has no vectors at all.
TEST(ShortCuts, EstimateAlikeWithEveryInstructionSet) {
  const auto play = [] {
    const BotSpec bot = {.settings = {{"shortlist", 1}}};
    return std::tuple(Signature({.rules = RulesOf(2, kBaseOnly), .bots = {bot}}, 50),
                      Signature({.rules = RulesOf(4, kAllExpansions), .bots = {bot}}, 3),
                      Signature({.rules = RulesOf(3, {Expansion::kTower, Expansion::kBigTop}), .bots = {{}}}, 5));
  };
  const auto best = play();
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_EQ(play(), best) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

// A game that is watched has every option listed.
TEST(ShortCuts, ChangeNoGameByListingFewerOptions) {
  struct Idle : Onlooker {
    void See(const State& /*state*/, const Decision& /*decision*/, Action /*action*/) override {}
  } onlooker;
  for (const RulesConfig& rules : VariedRules()) {
    for (const BotKind bot : {BotKind::kRandom, BotKind::kHeuristic}) {
      Table table(MatchOf(rules, bot));
      for (int game = 0; game < 3; ++game) {
        const uint64_t unwatched = table.Play(game).move_hash;
        ASSERT_EQ(unwatched, table.Play(game, &onlooker).move_hash) << Name(bot) << ", game " << game;
      }
    }
  }
}

TEST(ShortCuts, FindTheNearestCellAndTower) {
  TestGame game(RulesOf(2, {Expansion::kTower}), 1);
  const State& state = game.state();
  ASSERT_TRUE(game.PlayUntil([&] { return state.pile.Remaining() < 10; }));
  heuristic::Cells<kMaxTiles> cells;
  for (const SiteId site : state.board.tiles()) cells.push_back(state.board[site].cell);
  const std::vector<Cell> others = {{3, -2}, {-4, 1}, {0, 6}};
  heuristic::Steps<kMaxTiles> steps, pieces;
  heuristic::FindStepsToNearest(cells, others, steps.data());
  heuristic::FindPiecesToReach(state, cells, pieces.data());
  for (int index = 0; index < cells.size(); ++index) {
    const auto steps_to = [&](Cell other) { return (other - cells[index]).Steps(); };
    EXPECT_EQ(steps[index], steps_to(std::ranges::min(others, {}, steps_to)));
    for (int more = 0; more < 3; ++more) {
      const auto reaches = [&](const tower::Tower& tower) {
        return tower::Reaches(state.board.SiteOf(tower.top).cell, tower.height + more, cells[index]);
      };
      EXPECT_EQ(pieces[index] <= more, std::ranges::any_of(state.tower.towers, reaches));
    }
  }
}

TEST(ShortCuts, FindTheSeatsOfFigures) {
  Random random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    FigureSet figures;
    SeatSet seats;
    for (int count = trial % 5; count > 0; --count) {
      const auto figure = static_cast<Figure>(FirstNumberOf(random.Below(kMaxPlayers)) + random.Below(kNumbersOfSeat));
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
