// How `heuristic` fights for cities, and keeps its followers from being trapped together.
#include <gtest/gtest.h>

#include <algorithm>

#include "engine/bots/heuristic/tile_counts.h"
#include "engine/game/values.h"
#include "engine/play/table.h"
#include "tests/engine/test_game.h"

namespace carcsim {
namespace {

// The city of p1 faces the cell 0,-2 from the south, a cap of p2's from the east, and now p1's new cap from the west.
int ValueOfSecondKnight(std::string_view rivals_action, const BotSpec& spec) {
  TestGame game(
      "carcsim-record 1\nplayers 2\nexpansions base\n"
      "draw BA/CFc+\np1 place 0,-1 90\np1 deploy small 0,-1 city:N\ndraw U\np2 place 1,0 0\n"
      "draw B\np1 place 1,-1 0\ndraw E\np2 place 1,-2 270\n" +
      std::string(rivals_action) + "draw B\np1 place -1,-1 0\ndraw U\np2 place -1,0 0\ndraw E\np1 place -1,-2 90\n");
  game.Ask();
  const State& state = game.state();
  const std::vector<Action> options = ListOptions(state, game.decision());
  const auto knight = std::ranges::find_if(options, [&](Action option) {
    return option.verb == Verb::kDeploy && state.board.FeatureOf(option.segment).Is(FeatureKind::kCity);
  });
  return Bot(spec, *state.rules).Values(state, game.decision()).at(knight - options.begin());
}

TEST(Fights, MakeASecondKnightWorthMoreOnlyIfARivalIsInThem) {
  const BotSpec blind = {.settings = {{"second_knight", 0}}};
  constexpr std::string_view kAttack = "p2 deploy small 1,-2 city:W\n";
  EXPECT_GT(ValueOfSecondKnight(kAttack, {}), ValueOfSecondKnight(kAttack, blind));
  EXPECT_EQ(ValueOfSecondKnight("", {}), ValueOfSecondKnight("", blind));
}

// What `count(state, seat)` adds up to for each of two bots, with 20 tiles left in a thousand base games.
template <typename Count>
std::array<int, 2> CountLateInGames(const BotSpec& one, const BotSpec& other, Count count) {
  std::array<int, 2> totals{};
  for (int seed = 0; seed < 1000; ++seed) {
    TestGame game(RulesOf(2, kBaseOnly), seed / 2);
    const State& state = game.state();
    std::array bots = {Bot(one, *state.rules), Bot(other, *state.rules)};
    for (Random random; game.Ask() && state.pile.Remaining() >= 20;) {
      const Decision& decision = game.decision();
      const bool is_chance = decision.ask < Ask::kPlacement;
      game.Answer(is_chance ? game.AnyAnswer() : bots[(decision.seat + seed) % 2].Choose(state, decision, random));
    }
    for (const Seat seat : state.AllSeats()) totals[(seat + seed) % 2] += count(state, seat);
  }
  return totals;
}

TEST(Fights, AreWonMoreOftenWithSecondKnights) {
  const auto cities_taken = [](const State& state, Seat seat) {
    int taken = 0;
    ForEachFeatureUnder(state, state.figures.On(FeatureKind::kCity), [&](const Feature& city) {
      taken += city.figures.Seats().Count() == 2 && Owners(state, city) == SeatSet{seat};
    });
    return taken;
  };
  const auto [usual, blind] = CountLateInGames({}, {.settings = {{"second_knight", 0}}}, cities_taken);
  EXPECT_GT(usual, blind * 3 / 2);
}

TEST(DoubleTraps, AreRarerIfItMindsThem) {
  heuristic::TileCounts counts(Ruleset(RulesOf(2, kBaseOnly)));
  const auto double_traps = [&](const State& state, Seat seat) {
    const Board& board = state.board;
    counts.CatchUp(state.pile);
    int traps = 0;
    for (const SiteId id : std::span(board.frontier().site).first(board.frontier().size)) {
      FigureSet waiting;
      for (const int number : board[id].monasteries) waiting |= board.FeatureOf(board.Monastery(number)).figures;
      for (const Side side : kSides) waiting |= board.FeatureOf(board[id].Across(PortAt(side, kMiddle))).figures;
      traps += waiting.Of(seat).Several() && counts[heuristic::Use::kFits][heuristic::NeedsOf(board, board[id])] == 0;
    }
    return traps;
  };
  const auto [wary, careless] =
      CountLateInGames({.settings = {{"double_trap", 1000}}}, {.settings = {{"double_trap", 0}}}, double_traps);
  EXPECT_LT(wary, careless * 9 / 10);
}

}  // namespace
}  // namespace carcsim
