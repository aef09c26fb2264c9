#include "engine/bots/heuristic/tile_counts.h"

#include <bit>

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

// Calls visit(face, needs, facing) for each rotation of a land tile, in each kind of cell where it fits so.
template <typename Visit>
void ForEachFit(const TileType& type, Visit visit) {
  if (type.stack < Stack::kMain || type.stack == Stack::kNone) return;
  for (int neighbours = 0; neighbours < 16; ++neighbours) {
    Needs any = 0;
    PortSet facing = 0;
    for (const Side side : kSides) {
      const bool has_neighbour = (neighbours >> side) & 1;
      any |= has_neighbour ? 0 : MaskOf(side);
      facing |= has_neighbour << PortAt(side, kMiddle);
    }
    for (Rotation rotation = 0; rotation < kRotations; ++rotation) {
      visit(type.faces[rotation], static_cast<Needs>(type.patterns[rotation] | any), facing);
    }
  }
}

// Bit 8 * a + b says whether one field has the a-th and the b-th half-edge.
uint64_t JoinedHalves(const TileType& type, const Face& face) {
  uint64_t pairs = 0;
  for (const int field : Bits(type.Fields())) {
    uint64_t halves = 0;
    for (const Port port : Bits(face.ports_of[field])) halves |= 1 << port / 2;
    for (const int half : Bits(halves)) pairs |= halves << 8 * half;
  }
  return pairs;
}

}  // namespace

TileCounts::TileCounts(const Ruleset& rules) : uses_(rules.types().size()) {
  for (size_t kind = 0; kind < uses_.size(); ++kind) {
    const TileType& type = rules.types()[kind];
    ForEachFit(type, [&](const Face& face, Needs needs, PortSet facing) {
      for (const Use use : UsesOfFace(type, face, facing)) uses_[kind][Index(use)].Add(needs);
    });
  }
  FindSharesThatJoin(rules);
}

void TileCounts::FindSharesThatJoin(const Ruleset& rules) {
  ByNeeds<int> fitting{};
  std::vector<std::array<uint16_t, 64>> joining(fitting.size());
  ByNeeds<uint64_t> pairs{};
  for (size_t kind = 0; kind < uses_.size(); ++kind) {
    const TileType& type = rules.types()[kind];
    const int count = rules.CountOf(static_cast<TileKind>(kind));
    std::array<uint64_t, kRotations> joined;
    for (Rotation rotation = 0; rotation < kRotations; ++rotation)
      joined[rotation] = JoinedHalves(type, type.faces[rotation]);
    FixedList<Needs, 64> cells;
    ForEachFit(type, [&](const Face& face, Needs needs, PortSet facing) {
      if (std::has_single_bit(facing)) return;
      if (pairs[needs] == 0) cells.push_back(needs);
      pairs[needs] |= joined[&face - type.faces.data()] | 1;
    });
    for (const Needs needs : cells) {
      fitting[needs] += count;
      for (const int pair : Bits(std::exchange(pairs[needs], 0))) joining[needs][pair] += count;
    }
  }
  for (size_t needs = 0; needs < fitting.size(); ++needs) {
    for (int pair = 0; pair < 64 && fitting[needs] > 0; ++pair) {
      joining_[needs][pair / 8][pair % 8] = UINT8_MAX * joining[needs][pair] / fitting[needs];
    }
  }
}

// A word has the needs of three sides in its bits, and that of the fourth is its number. In each, 3 is any edge.
void TileCounts::FindBlockable() {
  using Words = std::array<uint64_t, 4>;
  constexpr std::array<uint64_t, 3> kAnyEdge = {0x8888'8888'8888'8888, 0xF000'F000'F000'F000, 0xFFFF'0000'0000'0000};
  const auto dead = std::bit_cast<Words>(WhereZero(counts_[Index(Use::kFits)]));
  Words found = dead;
  for (int word = 0; word < 4; ++word) {
    for (int side = 0; side < 3; ++side) {
      const int step = 1 << 2 * side;
      found[word] |= (dead[word] << step | dead[word] << 2 * step | dead[word] << 3 * step) & kAnyEdge[side];
    }
    found[3] |= dead[word];
  }
  blockable_ = std::bit_cast<CellSet>(found);
}

void TileCounts::CatchUp(const Pile& pile) {
  for (size_t first = 0; first < uses_.size(); first += 16) {
    for (const int offset : Bits(WhereDifferent(&kinds_[first], &pile.Kinds()[first]))) {
      const size_t kind = first + offset;
      const int16_t change = pile.Kinds()[kind] - std::exchange(kinds_[kind], pile.Kinds()[kind]);
      AddWhere(uses_[kind].data(), change, counts_.data(), kUses);
    }
  }
  FindBlockable();
}

}  // namespace carcsim::heuristic
