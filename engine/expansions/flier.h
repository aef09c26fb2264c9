// FLIER-1 and FLIER-2.
#pragma once

#include "engine/game/fwd.h"

namespace carcsim::flier {

inline constexpr int kLongestFlight = 3;

struct Pieces {
  SiteId target;
};

void OfferFlights(Decision& decision, FigureSet followers);
void TakeOff(State& state, Figure follower);
// The tile at that distance from T, or kNoSite.
SiteId TargetAt(const State& state, int distance);
bool CanLand(const State& state, Figure follower, SegmentId segment);

void OfferRolls(State& state, Decision& decision);
void Roll(State& state, Action action);
void OfferLandings(State& state, Decision& decision);
void Land(State& state, Action action);

}  // namespace carcsim::flier
