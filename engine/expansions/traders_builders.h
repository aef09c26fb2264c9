// TRADE-1 to TRADE-3: goods, the builder and the pig.
#pragma once

#include "engine/game/fwd.h"

namespace carcsim::traders_builders {

inline constexpr int kMajorityPoints = 10;

struct Pieces {
  PerSeat<std::array<uint8_t, kGoods>> goods;
};

// Who would get kMajorityPoints for one kind of goods, if the player took `gained` more of it.
SeatSet Leaders(const State& state, int kind, int gained = 0);
void NoteBuilder(State& state);
bool SuitsPig(const State& state, const Feature& feature, Seat seat);
void OfferHelpers(const State& state, Decision& decision);
void TakeGoods(State& state);
void ScoreAtEnd(const State& state, FinalScores& scores);

}  // namespace carcsim::traders_builders
