// PHANTOM-2: the phantom as a second figure.
#pragma once

#include "engine/game/fwd.h"

namespace carcsim::phantom {

void NoteAction(State& state, Action action);
void OfferSecondFigure(State& state, Decision& decision);
void DeploySecond(State& state, Action action);

}  // namespace carcsim::phantom
