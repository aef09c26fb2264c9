// The empty cells beside the map, packed for matching a tile against all of them at once.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/base/bits.h"
#include "engine/tiles/geometry.h"

namespace carcsim {

// Two of every box, with a quarter to spare for sets to come. So are the other capacities; a game pays only for what it
// uses.
inline constexpr int kMaxTiles = 1086;

// An index into the board's sites: cells that hold a tile or lie near one.
enum class SiteId : uint16_t {};
inline constexpr SiteId kNoSite{0};

using Slot = int;  // A cell's place in the frontier. It changes when a tile is placed.

struct Frontier {
  // n tiles have at most 2n + 2 neighbours. Of two more slots, one takes the writes that are meant for no cell.
  static constexpr int kWords = (2 * kMaxTiles + 4 + 63) / 64;
  static constexpr int kSlots = 64 * kWords;
  static constexpr Slot kSpareSlot = kSlots - 1;
  static constexpr Slot kVacantSlot = kSlots - 2;  // Never in use, so it needs nothing.

  // A pattern fits where pattern & fixed == need. Both are 0 in kVacantSlot.
  alignas(64) std::array<Pattern, kSlots> need;
  alignas(64) std::array<Pattern, kSlots> fixed;
  std::array<SiteId, kSlots> site;
  int32_t size;

  void Clear() { size = need[kVacantSlot] = fixed[kVacantSlot] = need[kSpareSlot] = fixed[kSpareSlot] = 0; }
  void CopyUsed(const Frontier& other) {
    Clear();
    size = other.size;
    std::copy_n(other.need.begin(), size, need.begin());
    std::copy_n(other.fixed.begin(), size, fixed.begin());
    std::copy_n(other.site.begin(), size, site.begin());
  }

  int Words() const { return (size + 63) / 64; }
  int Neighbours(Slot slot) const { return PopCount(fixed[slot] & 0x55); }  // The tiles beside it.
  bool Fits(Slot slot, Pattern pattern) const { return (pattern & fixed[slot]) == need[slot]; }
};

// For each 64 slots and each of four patterns, a bit for each slot. Only the frontier's Words() are defined.
using Fits = std::array<std::array<uint64_t, kRotations>, Frontier::kWords>;

// Uses the best vector instructions that the processor has.
void MatchPatterns(const Frontier& frontier, std::array<Pattern, kRotations> patterns, Fits& fits);

}  // namespace carcsim
