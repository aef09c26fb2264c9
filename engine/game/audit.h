#pragma once

#include <string>

#include "engine/game/state.h"

namespace carcsim {

// Checks the invariants of docs/rules.md, section 5, that hold at the state's next step. Between parts it also compares
// the features, the frontier and the final scores with a plain rebuild from the tiles, and before Step::kScore the
// points that are about to be paid. Empty if all is well, else what is wrong.
std::string Audit(const State& state);

}  // namespace carcsim
