#include "engine/bots/heuristic/tile_counts.h"

namespace carcsim::heuristic {
namespace {

constexpr std::array<Uses, 1 << kUses> kUnitUses = [] {
  std::array<Uses, 1 << kUses> units;
  for (size_t bits = 0; bits < units.size(); ++bits) units[bits] = Uses(EnumSet<Use, uint8_t>::FromBits(bits));
  return units;
}();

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

TileCounts::TileCounts(const Ruleset& rules) : fits_(rules.types().size()) {
  for (size_t kind = 0; kind < fits_.size(); ++kind) {
    const TileType& type = rules.types()[kind];
    if (type.stack < Stack::kMain || type.stack == Stack::kNone) continue;
    std::array<EnumSet<Use, uint8_t>, 256> uses;
    FixedList<Needs, 16 * kRotations + 1> met;
    for (int way = 0; way < 16 * kRotations; ++way) {
      const Rotation rotation = way / 16;
      Needs needs = type.patterns[rotation];
      PortSet facing = 0;
      for (const Side side : kSides) {
        const bool has_neighbour = (way >> side) & 1;
        needs |= has_neighbour ? 0 : MaskOf(side);
        facing |= has_neighbour << PortAt(side, kMiddle);
      }
      met.PushIf(uses[needs].Empty(), needs);
      uses[needs] = uses[needs] | UsesOfFace(type, type.faces[rotation], facing);
    }
    for (const Needs needs : met) fits_[kind].push_back({needs, uses[needs]});
  }
}

void TileCounts::CatchUp(const Pile& pile) {
  for (size_t first = 0; first < fits_.size(); first += 16) {
    for (const int offset : Bits(WhereDifferent(&kinds_[first], &pile.Kinds()[first]))) {
      const size_t kind = first + offset;
      const int change = pile.Kinds()[kind] - std::exchange(kinds_[kind], pile.Kinds()[kind]);
      for (const Fit fit : fits_[kind]) counts_[fit.needs].Add(kUnitUses[fit.uses.bits()], change);
    }
  }
}

TileCounts::UseTable TileCounts::UsesOf(TileKind kind) const {
  UseTable table;
  for (const Fit fit : fits_[Index(kind)]) table[fit.needs] = fit.uses;
  return table;
}

}  // namespace carcsim::heuristic
