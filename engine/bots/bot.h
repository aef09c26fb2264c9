// A built-in bot in its seat. It sees the state, and so never the order of the pile.
#pragma once

#include <memory>
#include <vector>

#include "engine/base/random.h"
#include "engine/bots/bot_spec.h"
#include "engine/game/decision.h"
#include "engine/game/state.h"

namespace carcsim {

// Uniform over the legal (cell, rotation) pairs, and over the options of any other decision.
inline Action ChooseAtRandom(const State& state, const Decision& decision, Random& random) {
  if (decision.ask != Ask::kPlacement) return decision.options[random.Below(decision.options.size())];
  const int placements = decision.placements.Count();
  const int pick = random.Below(placements + decision.options.size());
  return pick < placements ? decision.placements.Nth(state.board.frontier(), pick)
                           : decision.options[pick - placements];
}

namespace heuristic {
class Heuristic;
}
class Search;

class Bot {
 public:
  Bot(const BotSpec& spec, const Ruleset& rules);
  Bot(Bot&&) noexcept;
  ~Bot();

  // The choice depends on the game so far and on `random`, never on earlier games.
  Action Choose(const State& state, const Decision& decision, Random& random) {
    return kind_ == BotKind::kRandom ? ChooseAtRandom(state, decision, random) : Think(state, decision, random);
  }

  void BeginGame();

  // For each of ListOptions, in 1/256 of a point. Not for `random`.
  std::vector<int> Values(const State& state, const Decision& decision);

 private:
  Action Think(const State& state, const Decision& decision, Random& random);

  BotKind kind_;
  std::unique_ptr<heuristic::Heuristic> heuristic_;
  std::unique_ptr<Search> search_;
};

// Every legal answer to a player's decision: the placements, then the options.
std::vector<Action> ListOptions(const State& state, const Decision& decision);

}  // namespace carcsim
