// FEST-1.
#pragma once

#include "engine/game/fwd.h"

namespace carcsim::festival {

void OfferReturns(const State& state, Decision& decision);
void ReturnFigure(State& state, Figure figure);

}  // namespace carcsim::festival
