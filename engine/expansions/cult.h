// CULT-1 to CULT-3: shrines and their rivals.
#pragma once

#include "engine/game/fwd.h"

namespace carcsim::cult {

// For a tile with a monastery, shrine or abbey.
bool Allows(const State& state, const Site& site, const TileType& type);
// Whether completing `winner` sends home the followers of that monastery beside it.
bool LosesTo(const Feature& other, const Feature& winner);
void SettleChallenges(State& state);

}  // namespace carcsim::cult
