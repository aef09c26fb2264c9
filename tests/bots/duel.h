#pragma once

#include <algorithm>
#include <bit>

#include "engine/play/table.h"
#include "tests/engine/test_game.h"

namespace carcsim {

// Of `bot` at a table of `others`, from every seat in turn. Ties are shared.
inline double WinRate(const RulesConfig& rules, const BotSpec& bot, const BotSpec& others, int games) {
  Match match{.rules = rules, .bots = std::vector(rules.players, others)};
  match.bots[0] = bot;
  Table table(match);
  double wins = 0;
  for (int game = 0; game < games; ++game) {
    const GameOutcome& outcome = table.Play(game);
    const auto seat = std::ranges::find(outcome.seating, 0) - outcome.seating.begin();
    wins += ((outcome.winners >> seat) & 1) / static_cast<double>(std::popcount(outcome.winners));
  }
  return wins / games;
}

}  // namespace carcsim
