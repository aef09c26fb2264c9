// The different ways in which the tile in hand can be laid. Rotations that give the same picture count once.
#pragma once

#include "engine/bots/foresight/join.h"

namespace carcsim {

// The numbers go by slot, then plain before bridged, then by rotation.
struct Way {
  static constexpr int kMax = 2 * kRotations * Frontier::kSlots;

  static Way Of(Slot slot, bool needs_bridge, Rotation rotation) {
    return {static_cast<uint16_t>((2 * slot + needs_bridge) * kRotations + rotation)};
  }
  Slot slot() const { return number / (2 * kRotations); }
  bool needs_bridge() const { return (number & kRotations) != 0; }
  Rotation rotation() const { return number % kRotations; }
  Action ActionOn(const Frontier& frontier) const { return AtSite(Verb::kPlace, frontier.site[slot()], rotation()); }

  uint16_t number;
};

// Of the 64 slots from 64 * word on, those where the tile in hand fits.
inline uint64_t FittingSlots(const Placements& placements, int word) {
  const auto any = [&](const Fits& fits) { return fits[word][0] | fits[word][1] | fits[word][2] | fits[word][3]; };
  return any(placements.plain) | (placements.bridged_count > 0 ? any(placements.bridged) : 0);
}

// Calls visit(slot, needs_bridge, rotation) for each way.
template <typename Visit>
void ForEachWay(const State& state, const Placements& placements, Visit visit) {
  const int words = state.board.frontier().Words(), rotations = state.Tile().distinct_rotations;
  for (int bridged = 0; bridged <= (placements.bridged_count > 0); ++bridged) {
    const Fits& fits = bridged ? placements.bridged : placements.plain;
    for (int word = 0; word < words; ++word) {
      for (Rotation rotation = 0; rotation < rotations; ++rotation) {
        for (const int bit : Bits(fits[word][rotation])) visit(64 * word + bit, bridged, rotation);
      }
    }
  }
}

}  // namespace carcsim
