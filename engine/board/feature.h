// A road, city, field or monastery as a whole.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "engine/board/figure.h"
#include "engine/tiles/tile_type.h"

namespace carcsim {

// A set of numbers below 256: of tiles with several cities, of tiles with several roads, or of completed cities.
struct Members {
  static constexpr int kCapacity = 256;
  std::array<uint64_t, kCapacity / 64> words;

  constexpr void Add(int number) {
    assert(number >= 0 && number < kCapacity);
    words[number >> 6] |= uint64_t{1} << (number & 63);
  }
  constexpr void Remove(int number) { words[number >> 6] &= ~(uint64_t{1} << (number & 63)); }
  int Count() const { return PopCount(words); }
  void operator|=(const Members& other) {
#pragma GCC unroll 4
    for (size_t i = 0; i < words.size(); ++i) words[i] |= other.words[i];
  }
  int CountShared(const Members& other) const {
    return PopCount(
        {words[0] & other.words[0], words[1] & other.words[1], words[2] & other.words[2], words[3] & other.words[3]});
  }
  bool operator==(const Members&) const = default;
};

struct alignas(64) Feature : FeatureFacts {
  FigureSet figures;  // Without shepherds, who do not occupy a field.
  Members members;    // A road's or city's tiles that are not plain; a field's completed cities.

  bool Occupied() const { return figures.Any(); }
  FigureSet Followers() const { return figures & kFollowers; }
  int TilesOfLine() const { return members.Count() + plain_tiles; }
  int Tiles() const { return Is(FeatureKind::kMonastery) ? 9 - open : TilesOfLine(); }

  void Absorb(const Feature& other) {
    static_cast<FeatureFacts&>(*this) = MergedWith(other);
    figures |= other.figures;
    members |= other.members;
  }
};
static_assert(sizeof(Feature) == 64 && sizeof(FeatureFacts) == 16 && offsetof(FeatureFacts, buildings) == 8 &&
              offsetof(FeatureFacts, pennants) == 15);

}  // namespace carcsim
