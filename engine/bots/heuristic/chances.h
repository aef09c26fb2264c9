// The chance that a feature is finished, and how soon, from the tiles left that suit its open cells.
#pragma once

#include <vector>

#include "engine/bots/heuristic/terms.h"
#include "engine/bots/heuristic/tile_counts.h"

namespace carcsim::heuristic {

// A chance is kept as a cost, 64 for each halving, so that a feature's cost is the sum of its cells'.
inline constexpr int kHalving = 64, kHopeless = 10 * kHalving;

// In 1/65536.
inline constexpr std::array<int32_t, kHopeless + 1> kChanceOfCost = [] {
  constexpr uint64_t kOneStep = 4248701965;  // 2^32 / 2^(1/64).
  std::array<int32_t, kHopeless + 1> chances{};
  uint64_t chance = uint64_t{1} << 31;
  for (int cost = 0; cost < kHopeless; ++cost, chance = chance * kOneStep >> 32) chances[cost] = chance >> 15;
  return chances;
}();

// What stands between a feature and its completion: two costs, added as one word.
class Hurdles {
 public:
  constexpr Hurdles() = default;
  constexpr Hurdles(int chance, int delay) : both_(chance + (int64_t{delay} << 32)) {}

  // In 1/256: the chance of its being finished at all, and the share of the game that is then still to come.
  int Chance() const { return Look(static_cast<uint32_t>(Raised())); }
  int Earliness() const { return Look(Raised() >> 32); }

  void operator+=(Hurdles other) { both_ += other.both_; }
  Hurdles operator+(Hurdles other) const { return other.both_ += both_, other; }
  Hurdles operator-(Hurdles other) const { return other.both_ = both_ - other.both_, other; }
  Hurdles operator*(int times) const {
    Hurdles product;
    product.both_ = both_ * times;
    return product;
  }

 private:
  // Settings can make a cost negative, which gives certainty. Raising it by this much spares a test.
  static constexpr int kLowestCost = -1024;
  static constexpr uint32_t kLast = kHopeless - kLowestCost;
  static constexpr std::array<uint16_t, kLast + 1> kChances = [] {
    std::array<uint16_t, kLast + 1> chances{};
    for (int cost = kLowestCost; cost <= kHopeless; ++cost)
      chances[cost - kLowestCost] = kChanceOfCost[std::max(cost, 0)] >> 8;
    return chances;
  }();
  uint64_t Raised() const { return both_ - Hurdles(kLowestCost, kLowestCost).both_; }
  static int Look(uint32_t raised) {
    uint32_t index = std::min(raised, kLast);
    asm("" : "+r"(index));  // Or g++ would branch to the last entry, which it knows.
    return kChances[index];
  }

  int64_t both_ = 0;
};

// What depends only on how many tiles are left.
struct Season {
  static constexpr int kHandSizes = 12;

  int time;                                   // From 1 with long to go, to 0 at the end.
  int growth_time, field_time, trapped_time;  // Like it, each at its own pace.
  int crowding;                               // A cost, in 1/256, for the square of a feature's open ends.
  int tile_weight;                            // What one tile counts as; less than 1 beyond the horizon.
  std::array<int, 4> closing, fitting;        // By FeatureKind: what such a tile adds to a cell's count.
  std::array<int, kHandSizes + 1> follower;   // The value of the n-th in hand.
};

class Chances {
 public:
  Chances(const Terms& terms, const Ruleset& rules);

  // Says whether any chance may have changed.
  bool CatchUp(const Pile& pile, int tiles_left) {
    if (!counts_.CatchUp(pile) && tiles_left == tiles_left_) return false;
    tiles_left_ = tiles_left;
    season_ = seasons_[tiles_left];
    CountQuarters();
    return true;
  }
  const Season& season() const { return season_; }
  const TileCounts& counts() const { return counts_; }

  // Of one open cell of a city, road or monastery.
  Hurdles OfCell(FeatureKind kind, Needs needs) const {
    return hurdles_[Index(kind)][quarters_[Index(kind)][needs]] + shapes_[needs];
  }
  // Of a tunnel mouth, or of an open end that has not been looked at.
  Hurdles OfUnknownEnd() const { return hurdles_[Index(FeatureKind::kRoad)][2 * 4]; }
  // That whoever wants it will draw a tile for this use.
  int OfDrawing(Use use, Needs needs) const { return drawing_[Quarters(counts_[use][needs] * season_.tile_weight)]; }

  // The cost of losing that share of a chance. A negative share gives a negative cost.
  static int CostOfRisk(int share);

 private:
  static constexpr int kMostQuarters = 191;
  // Rounds up, so that a cell is hopeless only if no tile fits.
  template <typename Count>
  static Count Quarters(Count count) {
    return std::min<Count>(static_cast<Count>(count + kOne / 4 - 1) >> 6, kMostQuarters);
  }
  void CountQuarters();

  TileCounts counts_;
  int tiles_left_ = -1;
  std::array<ByNeeds<uint8_t>, 4> quarters_{};  // By FeatureKind: the quarters of a tile that count for an open cell.
  std::vector<Season> seasons_;
  Season season_{};
  std::array<std::array<Hurdles, kMostQuarters + 1>, 4> hurdles_{};  // By FeatureKind and quarters of a tile.
  ByNeeds<Hurdles> shapes_;
  std::array<int16_t, kMostQuarters + 1> drawing_;
};

}  // namespace carcsim::heuristic
