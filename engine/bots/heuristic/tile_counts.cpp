#include "engine/bots/heuristic/tile_counts.h"

#include "engine/base/kernel.h"

namespace carcsim::heuristic {
namespace {

// In a cell that has neighbours at the `facing` middle ports.
EnumSet<Use, uint8_t> UsesOfFace(const TileType& type, const Face& face, PortSet facing) {
  EnumSet<Use, uint8_t> uses = {Use::kClosesCity, Use::kClosesRoad, Use::kFits};
  std::array<int, 2> met{};
  for (int index = 0; index < type.line_count; ++index) {
    if ((face.ports_of[index] & facing) == 0) continue;
    const bool is_city = index < type.city_count;
    ++met[is_city];
    if ((face.ports_of[index] & ~facing) != 0) uses.Remove(is_city ? Use::kClosesCity : Use::kClosesRoad);
  }
  uses.Set(Use::kJoinsCities, met[true] == 1);
  uses.Set(Use::kJoinsRoads, met[false] == 1);
  return uses;
}

}  // namespace

TileCounts::TileCounts(const Ruleset& rules) : uses_(rules.types().size()) {
  for (size_t kind = 0; kind < uses_.size(); ++kind) {
    const TileType& type = rules.types()[kind];
    if (type.stack < Stack::kMain || type.stack == Stack::kNone) continue;
    UseTable& uses = uses_[kind];
    for (int way = 0; way < 16 * kRotations; ++way) {
      const Rotation rotation = way / 16;
      Needs needs = type.patterns[rotation];
      PortSet facing = 0;
      for (const Side side : kSides) {
        const bool has_neighbour = (way >> side) & 1;
        needs |= has_neighbour ? 0 : MaskOf(side);
        facing |= has_neighbour << PortAt(side, kMiddle);
      }
      uses[needs] = uses[needs] | UsesOfFace(type, type.faces[rotation], facing);
    }
  }
}

CARCSIM_KERNEL bool TileCounts::CatchUp(const Pile& pile) {
  bool differs = false;
  for (size_t first = 0; first < uses_.size(); first += 16) {
    for (const int offset : Bits(WhereDifferent(&kinds_[first], &pile.Kinds()[first]))) {
      const size_t kind = first + offset;
      const int16_t change = pile.Kinds()[kind] - std::exchange(kinds_[kind], pile.Kinds()[kind]);
      const auto uses = std::bit_cast<ByNeeds<uint8_t>>(uses_[kind]);  // A copy, so that the loop is vectorised.
      for (size_t needs = 0; needs < uses.size(); ++needs) {
        const uint16_t bits = uses[needs];
#pragma GCC unroll 8
        for (int use = 0; use < kUses; ++use) counts_[use][needs] += ((bits >> use) & 1) * change;
      }
      differs = true;
    }
  }
  return differs;
}

}  // namespace carcsim::heuristic
