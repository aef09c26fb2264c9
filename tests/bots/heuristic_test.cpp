#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <vector>

#include "engine/bots/heuristic/tile_counts.h"
#include "engine/game/placement.h"
#include "engine/play/signature.h"
#include "engine/play/table.h"
#include "tests/bots/duel.h"

namespace carcsim {
namespace {

BotSpec HeuristicWith(std::map<std::string, int> settings) { return {.settings = std::move(settings)}; }

int Total(const Match& match, int games, Event event) {
  Table table(match);
  int total = 0;
  for (int game = 0; game < games; ++game) total += table.Play(game).statistics.events[Index(event)];
  return total;
}

TEST(Heuristic, BeatsGreedyAtTheBaseGame) {
  EXPECT_GE(WinRate(RulesOf(2, kBaseOnly), {}, {.kind = BotKind::kGreedy}, 600), 0.985);
}

TEST(Heuristic, BeatsThreeGreedyBotsWithEverySet) {
  EXPECT_GE(WinRate(RulesOf(4, kAllExpansions), {}, {.kind = BotKind::kGreedy}, 80), 0.85);
}

TEST(Heuristic, BeatsGreedyWithTheLaterSets) {
  EXPECT_GE(WinRate(RulesOf(2, kLaterExpansions), {}, {.kind = BotKind::kGreedy}, 20), 0.7);
}

TEST(Heuristic, ClosesItsCity) {
  TestGame game(
      "carcsim-record 1\nplayers 2\nexpansions base\n"
      "draw BA/CFc+\np1 place 0,-1 90\np1 deploy small 0,-1 city:N\ndraw U\np2 place -1,0 0\ndraw E\n");
  Bot bot({}, *game.state().rules);
  for (Random random; game.Ask({Step::kEndTurn});) game.Answer(bot.Choose(game.state(), game.decision(), random));
  EXPECT_EQ(game.state().scores[0], 8);
}

TEST(Heuristic, CountsTheTilesThatFitEachCell) {
  TestGame game(RulesOf(3, {Expansion::kInnsCathedrals, Expansion::kPrincessDragon}), 5);
  const State& state = game.state();
  heuristic::TileCounts counts(*state.rules);
  for (int round = 0; round < 2; ++round, game.Restart()) {
    for (; game.Ask(); game.Answer(game.AnyAnswer())) {
      if (game.decision().ask != Ask::kTile) continue;
      counts.CatchUp(state.pile);
      const Frontier& frontier = state.board.frontier();
      for (Slot slot = 0; slot < frontier.size; slot += 7) {
        const auto fits = [&](Pattern pattern) { return frontier.Fits(slot, pattern); };
        int fitting = 0;
        for (const Stack stack : {Stack::kMain, Stack::kDragon}) {
          for (const TileKind tile : state.pile.TilesOf(stack))
            fitting += std::ranges::any_of((*state.rules)[tile].patterns, fits);
        }
        ASSERT_EQ(counts[heuristic::Use::kFits][heuristic::NeedsAt(frontier, slot)], fitting);
      }
    }
  }
}

// Of the base tiles left at the start, E, H, I, D, J, K and L have a city that ends on the tile.
TEST(Heuristic, CountsTheTilesThatCloseACity) {
  TestGame game(RulesOf(2, kBaseOnly), 1);
  heuristic::TileCounts counts(*game.state().rules);
  counts.CatchUp(game.state().pile);
  const Board& board = game.state().board;
  const heuristic::Needs above_start = heuristic::NeedsOf(board, board[board.SiteAt({0, -1})]);
  EXPECT_EQ(counts[heuristic::Use::kClosesCity][above_start], 5 + 3 + 2 + 3 + 3 + 3 + 3);
  EXPECT_EQ(counts[heuristic::Use::kFits][above_start], 43);
}

TEST(Heuristic, KnowsWhichCellsOneTileCanMakeDead) {
  TestGame game(RulesOf(2, kBaseOnly), 1);
  heuristic::TileCounts counts(*game.state().rules);
  for (; game.Ask(); game.Answer(game.AnyAnswer())) {
    if (game.decision().ask != Ask::kTile) continue;
    counts.CatchUp(game.state().pile);
    const auto& fitting = counts[heuristic::Use::kFits];
    for (int needs = 0; needs <= heuristic::kNoNeeds; ++needs) {
      bool dies = fitting[needs] == 0;
      for (const Side side : kSides) {
        if ((needs & MaskOf(side)) != MaskOf(side)) continue;
        for (const Edge edge : {Edge::kField, Edge::kRoad, Edge::kCity})
          dies |= fitting[(needs & ~MaskOf(side)) | PatternOf(edge, side)] == 0;
      }
      ASSERT_EQ(counts.blockable().Has(needs), dies) << needs;
    }
  }
}

// Between fields to the north and the south, with roads to the east and the west, only a straight road fits.
TEST(Heuristic, KnowsWhichTilesJoinTwoFields) {
  const heuristic::TileCounts counts(Ruleset(RulesOf(2, kBaseOnly)));
  const Port north = PortAt(kNorth, kLeft), east = PortAt(kEast, kLeft), south = PortAt(kSouth, kLeft);
  const heuristic::Needs across_a_road = PatternOf(Edge::kRoad, kEast) | PatternOf(Edge::kRoad, kWest);
  EXPECT_EQ(counts.ShareThatJoins(across_a_road, north, south), 0);
  EXPECT_EQ(counts.ShareThatJoins(across_a_road, north, east), UINT8_MAX);
  // A, B, E and H fit between two fields and join them. F, G and U fit there too, but keep them apart.
  const heuristic::Needs between_fields = MaskOf(kEast) | MaskOf(kWest);
  EXPECT_EQ(counts.ShareThatJoins(between_fields, north, south), UINT8_MAX * (2 + 4 + 5 + 3) / (2 + 4 + 5 + 3 + 3 + 8));
}

// A placement that pays only rivals lets a follower enter Carcassonne (COUNT-2).
TEST(Heuristic, EntersCarcassonneByPayingARival) {
  const RulesConfig rules = RulesOf(3, {Expansion::kCount});
  const auto entries = [&](int entry) {
    return Total({.rules = rules, .bots = {HeuristicWith({{"entry", entry}, {"district", 2000}})}}, 20,
                 Event::kCarcassonneEntered);
  };
  EXPECT_GT(entries(1000), 2 * entries(0));
}

TEST(Heuristic, LaysATowerBesideARivalsKnightAndTakesHim) {
  TestGame game(
      "carcsim-record 1\nplayers 2\nexpansions base tower\n"
      "draw BA/CFc+\np1 place 0,-1 90\np1 deploy small 0,-1 city:N\ndraw TO/F\n");
  Bot bot({}, *game.state().rules);
  for (Random random; game.Ask({Step::kEndTurn});) game.Answer(bot.Choose(game.state(), game.decision(), random));
  EXPECT_EQ(game.state().tower.prisoners[1].Count(), 1);
}

// Only the shortest list does without that.
TEST(Heuristic, GainsByForeseeingItsAction) {
  const BotSpec foreseeing = HeuristicWith({{"shortlist", 2}}), blind = HeuristicWith({{"shortlist", 1}});
  EXPECT_GE(WinRate(RulesOf(2, {Expansion::kTower}), foreseeing, blind, 200), 0.85);
  const auto total = [](Expansion set, const BotSpec& bot, Event event) {
    return Total({.rules = RulesOf(2, {set}), .bots = {bot}}, 150, event);
  };
  EXPECT_GT(2 * total(Expansion::kPrincessDragon, foreseeing, Event::kPrincess),
            3 * total(Expansion::kPrincessDragon, blind, Event::kPrincess));
  EXPECT_LT(10 * total(Expansion::kPlague, foreseeing, Event::kPlagueVictim),
            9 * total(Expansion::kPlague, blind, Event::kPlagueVictim));
}

// Over many games at one tile: the followers that it deploys if it has `head_start` more points than it has earned.
int DeploymentsWith(int head_start, int tiles_left, const BotSpec& spec = {}) {
  int deployments = 0;
  for (int seed = 0; seed < 150; ++seed) {
    TestGame game(RulesOf(2, kBaseOnly), seed);
    State& state = game.state();
    Bot bot(spec, *state.rules);
    for (Random random; game.Ask() && state.pile.Remaining() >= tiles_left;) {
      const Decision& decision = game.decision();
      const bool is_watched = state.pile.Remaining() == tiles_left;
      if (is_watched && decision.ask == Ask::kPlacement) state.scores[decision.seat] += head_start;
      const Action choice = decision.ask < Ask::kPlacement ? game.AnyAnswer() : bot.Choose(state, decision, random);
      deployments += is_watched && choice.verb == Verb::kDeploy;
      game.Answer(choice);
    }
  }
  return deployments;
}

TEST(Heuristic, StartsMoreFightsNearTheEndIfItIsLosing) {
  EXPECT_GT(DeploymentsWith(-60, 16), DeploymentsWith(60, 16));
  EXPECT_EQ(DeploymentsWith(-60, 50), DeploymentsWith(60, 50));
  const BotSpec steady = HeuristicWith({{"gamble", 0}});
  EXPECT_EQ(DeploymentsWith(-60, 16, steady), DeploymentsWith(60, 16, steady));
}

TEST(Heuristic, HasNoWeightWithoutEffect) {
  struct Trial {
    RulesConfig rules;
    int games;
    uint64_t usual = SignatureOf({});
    uint64_t SignatureOf(const BotSpec& bot) const { return Signature({.rules = rules, .bots = {bot}}, games); }
  };
  // The cheapest come first. A piece that is seldom worth using needs the many games of its set alone.
  const std::vector<Trial> trials = {{RulesOf(3, kBaseOnly), 4},
                                     {RulesOf(4, kAllExpansions), 1},
                                     {RulesOf(3, kLaterExpansions), 4},
                                     {RulesOf(4, kAllExpansions), 8},
                                     {RulesOf(2, {Expansion::kBridgesCastlesBazaars}), 20},
                                     {RulesOf(2, {Expansion::kLaPorxada}), 100},
                                     {RulesOf(2, {Expansion::kTunnel}), 100}};
  for (const SettingInfo& setting : SettingsOf(BotKind::kHeuristic)) {
    if (setting.role != SettingRole::kWeight) continue;
    const auto matters = [&](int value) {
      const BotSpec bot = HeuristicWith({{std::string(setting.name), value}});
      return std::ranges::any_of(trials, [&](const Trial& trial) { return trial.SignatureOf(bot) != trial.usual; });
    };
    EXPECT_TRUE(matters(setting.highest) || matters(setting.lowest)) << setting.name;
  }
}

TEST(Heuristic, PlaysLegallyWithEverySettingAtAnExtreme) {
  Random random(1);
  for (int trial = 0; trial < 6; ++trial) {
    BotSpec bot;
    for (const SettingInfo& setting : SettingsOf(BotKind::kHeuristic)) {
      const bool high = trial < 2 ? trial == 1 : random.Below(2) == 1;
      bot.settings[std::string(setting.name)] = high ? setting.highest : setting.lowest;
    }
    const Replay replay =
        ReplayRecord(Table({.rules = RulesOf(2 + trial % 5, kAllExpansions), .bots = {bot}}).Record(0));
    EXPECT_TRUE(replay.finished && !replay.failure) << trial;
  }
}

TEST(Heuristic, TellsTheOptionsApartAtEveryKindOfDecision) {
  StepSet asked, told_apart;
  for (int seed = 0; seed < 60; ++seed) {
    TestGame game(RulesOf(4, kAllExpansions), seed);
    Bot bot({}, *game.state().rules);
    for (; game.Ask(); game.Answer(game.AnyAnswer())) {
      const Decision& decision = game.decision();
      if (decision.ask < Ask::kPlacement || told_apart.Has(decision.step)) continue;
      const std::vector<int> values = bot.Values(game.state(), decision);
      if (values.size() > 1) asked.Add(decision.step);
      if (std::ranges::min(values) < std::ranges::max(values)) told_apart.Add(decision.step);
    }
  }
  EXPECT_GE(PopCount(asked.bits()), 35);
  for (const Step step : asked - told_apart) ADD_FAILURE() << "step " << Index(step);
}

TEST(Heuristic, ChoosesWhatItValuesMostWithoutShortCuts) {
  TestGame game(RulesOf(3, kAllExpansions), 3);
  Bot bot(HeuristicWith({{"shortlist", 0}}), *game.state().rules);
  for (Random random; game.Ask();) {
    if (game.decision().ask < Ask::kPlacement) {
      game.Answer(game.AnyAnswer());
      continue;
    }
    const std::vector<Action> options = ListOptions(game.state(), game.decision());
    const std::vector<int> values = bot.Values(game.state(), game.decision());
    const Action choice = bot.Choose(game.state(), game.decision(), random);
    ASSERT_EQ(values.at(std::ranges::find(options, choice) - options.begin()), std::ranges::max(values));
    game.Answer(choice);
  }
}

TEST(Restrictions, DelayTheFirstFarmer) {
  for (const int first : {0, 50}) {
    int earliest = INT_MAX;
    for (int seed = 0; seed < 10; ++seed) {
      TestGame game(RulesOf(2, kBaseOnly), seed);
      Bot bot(HeuristicWith({{"first_farmer_tile", first}}), *game.state().rules);
      for (Random random; game.Ask() && game.state().figures.On(FeatureKind::kField).Empty();) {
        const bool is_chance = game.decision().ask < Ask::kPlacement;
        game.Answer(is_chance ? game.AnyAnswer() : bot.Choose(game.state(), game.decision(), random));
      }
      earliest = std::min<int>(earliest, game.state().statistics.events[Index(Event::kTilePlaced)]);
    }
    EXPECT_EQ(earliest >= 50, first == 50) << earliest;
  }
}

TEST(Restrictions, BarAKindOfFeature) {
  const RulesConfig rules = RulesOf(2, {Expansion::kPrincessDragon, Expansion::kFlier, Expansion::kPhantom});
  for (const auto& [name, event] : std::map<std::string, Event>{{"most_farmers", Event::kFarmerDeployed},
                                                                {"most_knights", Event::kKnightDeployed},
                                                                {"most_thieves", Event::kThiefDeployed},
                                                                {"most_monks", Event::kMonkDeployed}}) {
    EXPECT_GT(Total({.rules = rules, .bots = {{}}}, 10, event), 0) << name;
    EXPECT_EQ(Total({.rules = rules, .bots = {HeuristicWith({{name, 0}})}}, 10, event), 0) << name;
  }
}

TEST(Restrictions, KeepFollowersInHand) {
  Table table({.rules = RulesOf(2, kBaseOnly), .bots = {HeuristicWith({{"keep_followers", 3}})}});
  int fewest = kSmallFollowers;
  for (int game = 0; game < 10; ++game) {
    table.Play(game);
    fewest = std::min(fewest, table.FinalState().FollowersInSupply(0).Count());
  }
  EXPECT_EQ(fewest, 3);
}

TEST(Restrictions, NeverBid) {
  const RulesConfig rules = RulesOf(3, {Expansion::kBridgesCastlesBazaars});
  EXPECT_GT(Total({.rules = rules, .bots = {{}}}, 20, Event::kBid), 0);
  Table table({.rules = rules, .bots = {HeuristicWith({{"highest_bid", 0}})}});
  for (int game = 0; game < 20; ++game) {
    for (const auto& points : table.Play(game).statistics.points) EXPECT_EQ(points[Index(PointSource::kBazaar)], 0);
  }
}

}  // namespace
}  // namespace carcsim
