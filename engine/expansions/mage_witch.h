// MAGE-1 to MAGE-3. What they do to a feature's value is in game/values.h.
#pragma once

#include "engine/game/fwd.h"

namespace carcsim::mage_witch {

struct Pieces {
  SegmentId mage, witch;  // kNoSegment while off the board.
};

// A move to kNoSegment takes the figure off the board.
void OfferMoves(State& state, Decision& decision);
void MoveOne(State& state, Action action);

void CheckMeeting(State& state);
void OfferParting(State& state, Decision& decision);
void Separate(State& state, Action action);

// Gives their features the traits kMage and kWitch.
void MarkFeatures(State& state);
void LeaveCompleted(State& state);

}  // namespace carcsim::mage_witch
