// RIVER-2: how the river may run.
#pragma once

#include "engine/game/fwd.h"

namespace carcsim::river {

// For a river tile whose edges match there.
bool Allows(const State& state, const Site& site, const Face& face);

}  // namespace carcsim::river
