// CROP-1 and CROP-2.
#pragma once

#include "engine/game/fwd.h"

namespace carcsim::crop_circles {

enum class Choice : uint8_t { kAdd, kRemove };

struct Pieces {
  Choice choice;
};

// The followers of `seat` that T's circle concerns.
FigureSet Concerned(const State& state, Seat seat);

void OfferChoice(State& state, Decision& decision);
void Choose(State& state, Action action);
void OfferTurns(State& state, Decision& decision);
void AddOrRemove(State& state, Action action);

}  // namespace carcsim::crop_circles
