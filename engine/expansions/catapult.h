// CAT-1 to CAT-6.
#pragma once

#include "engine/game/fwd.h"

namespace carcsim::catapult {

enum class Contest : uint8_t { kKnockOut, kSeduction, kTarget, kCatch };
inline constexpr int kContests = 4;
inline constexpr int kPrize = 5;
inline constexpr int kCertain = 1000;  // Chances are in thousandths.

struct Pieces {
  FigureSet exposed;  // On the landing cell, and not yet hit or missed.
  enum class Stage : uint8_t { kChoose, kAim, kThrow, kKnock, kTarget, kSwap, kCatch, kFinish } stage;
  Contest contest;
  uint8_t thrown;
  Cell aim, landing;
  PerSeat<int16_t> results;  // By thrower: the squared distance from T, or whether the token was caught.
};

// A throw's action holds its offset.
constexpr Action Throw(Cell offset) { return Valued(Verb::kThrow, (offset.x + 8) * 16 + offset.y + 8); }
constexpr Cell OffsetOf(Action action) { return {int16_t(action.value / 16 - 8), int16_t(action.value % 16 - 8)}; }
// Of (scatter + 1)^2 equally likely cases, those in which a throw strays so far along one axis.
constexpr int WaysToStray(int scatter, int distance) { return scatter + 1 - (distance < 0 ? -distance : distance); }

void OfferNext(State& state, Decision& decision);
void Resolve(State& state, Action action);

}  // namespace carcsim::catapult
