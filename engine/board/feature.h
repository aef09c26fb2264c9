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
    for (size_t i = 0; i < words.size(); ++i) words[i] |= other.words[i];
  }
  int CountShared(const Members& other) const {
    return PopCount(
        {words[0] & other.words[0], words[1] & other.words[1], words[2] & other.words[2], words[3] & other.words[3]});
  }
  bool operator==(const Members&) const = default;
};

struct alignas(64) Feature : FeatureFacts {
  FigureSet figures;
  Members members;  // A road's or city's tiles that are not plain; a field's completed cities.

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

// INN-1, MAYOR-1.
inline int Strength(Figure follower, const FeatureFacts& feature) {
  const FigureKind kind = KindOf(follower);
  if (kind == FigureKind::kMayor) return feature.Is(FeatureKind::kCity) ? feature.pennants : 0;
  return 1 + (kind == FigureKind::kBig);
}

// BASE-6, were `figures` the ones on the feature.
inline SeatSet Owners(FigureSet figures, const FeatureFacts& feature) {
  const FigureSet followers = figures & kFollowers;
  if (!followers.Several() & (followers & kMayors).Empty()) [[likely]]
    return followers.SoleSeat();
  PerSeat<uint8_t> strengths{};
  int highest = 1;
  SeatSet owners;
  for (const Figure follower : followers) {
    const Seat seat = OwnerOf(follower);
    const int strength = strengths[seat] += Strength(follower, feature);
    owners = SeatSet::FromBits((strength > highest ? 0 : owners.bits()) | (strength >= highest) << seat);
    highest = strength > highest ? strength : highest;
  }
  return owners;
}
inline SeatSet Owners(const Feature& feature) { return Owners(feature.figures, feature); }

// MAYOR-1, WAGON-1, TOWER-5, WHEEL-5, BASE-14. Districts take those of the features they serve.
inline constexpr std::array<FigureSet, kFeatureKinds> kFollowersByFeature = [] {
  std::array<FigureSet, kFeatureKinds> allowed;
  allowed.fill(kFollowers - kMayors - kWagons);
  allowed[Index(FeatureKind::kCity)] = allowed[Index(FeatureKind::kCastle)] = kFollowers;
  allowed[Index(FeatureKind::kRoad)] = allowed[Index(FeatureKind::kMonastery)] = kFollowers - kMayors;
  return allowed;
}();
constexpr FigureSet FollowersAllowedOn(FeatureKind kind) { return kFollowersByFeature[Index(kind)]; }

}  // namespace carcsim
