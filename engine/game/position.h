#pragma once

#include "engine/game/turn.h"

namespace carcsim {

// A state together with the rules that it points to. It is large: keep it on the heap.
struct Position {
  explicit Position(const RulesConfig& config) : rules(config) {}

  Ruleset rules;
  State state;
};

}  // namespace carcsim
