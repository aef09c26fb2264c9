// FERRY-1 and FERRY-2.
#pragma once

#include "engine/game/fwd.h"

namespace carcsim::ferries {

inline constexpr int kLakes = 16;

struct Ferry {
  SegmentId a, b;
};

struct Pieces {
  FixedList<Ferry, kLakes> placed;
};

// A ferry's action names one landing in `segment` and the other in `value`.
constexpr Ferry FerryOf(Action action) { return {action.segment, static_cast<SegmentId>(action.value)}; }

void OfferFerry(State& state, Decision& decision);
void PlaceFerry(State& state, Action action);
void OfferMoves(State& state, Decision& decision);
void MoveFerry(State& state, Action action);

}  // namespace carcsim::ferries
