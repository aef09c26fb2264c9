#pragma once

#include <string>

#include "engine/game/state.h"

namespace carcsim {

// Checks the invariants of docs/rules.md, section 5, that hold at the state's next step; between parts it also compares
// the features and the frontier with a plain rebuild from the tiles. Empty if all is well, else what is wrong.
std::string Audit(const State& state);

// The comparison alone.
std::string CompareWithRebuild(const State& state);

}  // namespace carcsim
