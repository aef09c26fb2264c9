// WHEEL-1 to WHEEL-6: the wheel of fortune.
#pragma once

#include "engine/game/fwd.h"

namespace carcsim::wheel {

enum class Sector : uint8_t { kFortune, kTax, kFamine, kStorm, kInquisition, kPlague };
inline constexpr int kSectors = 6;
inline constexpr int kCrownPoints = 3;

constexpr int SpacesOn(int sector) { return 1 + sector % 2; }

struct Pieces {
  std::array<SegmentId, kSectors> crowns;
  Sector pig;
};

void SetUp(State& state);
// A bit for each sector with room on its crowns.
uint32_t FreeCrowns(const State& state);
void OfferCrowns(const State& state, Decision& decision, FigureSet followers);

void TurnWheel(State& state, Decision& decision);
void OfferWithdrawals(State& state, Decision& decision);
void Withdraw(State& state, Action action);
void PayCrowns(State& state, Decision& decision);

}  // namespace carcsim::wheel
