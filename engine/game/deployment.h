// Step 4.1, the action.
#pragma once

#include "engine/game/decision.h"
#include "engine/game/state.h"

namespace carcsim {

// Whether a follower could be deployed there by BASE-4 and BASE-5, wherever it lies.
inline bool IsFreeSpot(const State& state, SegmentId segment) {
  const Feature& feature = state.board.FeatureOf(segment);
  return feature.kind <= FeatureKind::kMonastery && !feature.Occupied() && !state.board.SiteOf(segment).Closed();
}

// Adds the ways of deploying `followers`, one of a kind, on T.
void OfferSpotsOnTile(const State& state, Decision& decision, FigureSet followers);

void OfferAction(State& state, Decision& decision);
void TakeAction(State& state, Action action);

// Carries out kDeploy, kPortal or kFly.
void DeployOrFly(State& state, Action action);

}  // namespace carcsim
