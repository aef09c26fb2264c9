// ROBBER-1 to ROBBER-5.
#pragma once

#include "engine/game/fwd.h"

namespace carcsim::robbers {

inline constexpr int kTrackSpaces = 50;

struct Pieces {
  SeatSet on_track;
  PerSeat<int8_t> spaces;
  SeatSet robbing;  // Who has yet to choose, after a round.
  PerSeat<int16_t> loot;
};

constexpr int SpaceOf(int marker) { return (marker % kTrackSpaces + kTrackSpaces) % kTrackSpaces; }
constexpr int LootOf(int points) { return (points + 1) / 2; }

void OfferSpaces(State& state, Decision& decision);
void PlaceRobber(State& state, Action action);

// For a round that has been paid. A robbery's action holds the award's index in the round.
bool MustSteal(State& state);
void OfferRobberies(State& state, Decision& decision);
void Rob(State& state, Action action);
void Travel(State& state, int from_space, int to_space);

// ROBBER-5.
void Retire(State& state);

}  // namespace carcsim::robbers
