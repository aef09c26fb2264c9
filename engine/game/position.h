#pragma once

#include <vector>

#include "engine/game/turn.h"

namespace carcsim {

// A state together with the rules that it points to. It is large: keep it on the heap.
struct Position {
  explicit Position(const RulesConfig& config) : rules(config) {}

  Ruleset rules;
  State state;
  std::vector<Action> actions;  // That led here from the set-up, declined decisions included. A replay fills it.
};

}  // namespace carcsim
