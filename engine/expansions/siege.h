// SIEGE-3: escaping through a monastery. What a besieged city is worth is in game/values.h.
#pragma once

#include "engine/game/fwd.h"

namespace carcsim::siege {

void OfferEscapes(State& state, Decision& decision);
void Escape(State& state, Action action);

}  // namespace carcsim::siege
