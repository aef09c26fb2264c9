// The chance that a feature is finished, and how soon, from the tiles left that suit its open cells.
#pragma once

#include <vector>

#include "engine/base/kernel.h"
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
class Difficulty {
 public:
  constexpr Difficulty() = default;
  constexpr Difficulty(int chance, int delay) : both_(chance + (int64_t{delay} << 32)) {}

  // In 1/256: the chance of its being finished at all, and the share of the game that is then still to come.
  int Chance() const { return Look(static_cast<uint32_t>(Raised())); }
  int Earliness() const { return Look(Raised() >> 32); }

  int chance_cost() const { return static_cast<int32_t>(both_); }

  void operator+=(Difficulty other) { both_ += other.both_; }
  Difficulty operator+(Difficulty other) const { return other.both_ += both_, other; }
  Difficulty operator-(Difficulty other) const { return other.both_ = both_ - other.both_, other; }
  Difficulty operator*(int times) const {
    Difficulty product;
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
  uint64_t Raised() const { return both_ - Difficulty(kLowestCost, kLowestCost).both_; }
  static int Look(uint32_t raised) {
    uint32_t index = std::min(raised, kLast);
    asm("" : "+r"(index));  // Or g++ would branch to the last entry, which it knows.
    return kChances[index];
  }

  int64_t both_ = 0;
};

// What depends only on how many tiles are left.
struct Timing {
  static constexpr int kHandSizes = kMaxFollowers + 1;

  int stage;
  int time;                                  // From 1 with long to go, to 0 at the end.
  int growth_time, field_time;               // Like it, each at its own pace.
  int trapped;                               // What a follower costs if it never comes back.
  int crowding;                              // A cost, in 1/256, for the square of a feature's open ends.
  int tile_weight;                           // What one tile counts as; less than 1 beyond the horizon.
  std::array<int, 4> closing, fitting;       // By FeatureKind: what such a tile adds to a cell's count.
  std::array<int, kHandSizes + 1> follower;  // The value of the n-th in hand.
};

class Chances {
 public:
  Chances(Terms terms, const Ruleset& rules);

  void CatchUp(const Pile& pile, int tiles_left) {
    if (pile.Stamp() == pile_stamp_ && tiles_left == tiles_left_) return;
    pile_stamp_ = pile.Stamp();
    tiles_left_ = tiles_left;
    counts_.CatchUp(pile);
    timing_ = timings_[tiles_left];
    Prefetch(timings_[std::max(tiles_left - 1, 0)]);
    by_count_ = &by_stage_[timing_.stage];
    WeighTiles();
  }
  const Timing& timing() const { return timing_; }
  const TileCounts& counts() const { return counts_; }

  // Of one open cell of a city, road or monastery. For a city or road, kNoNeeds stands for no cell.
  Difficulty OfCell(FeatureKind kind, Needs needs) const {
    return by_count_->difficulty[Index(kind)][quarters_[Index(kind)][needs]] + shapes_[needs];
  }
  // Of a tunnel mouth, or of an open end that has not been looked at.
  Difficulty OfUnknownEnd() const { return by_count_->difficulty[Index(FeatureKind::kRoad)][2 * 4]; }
  // That whoever wants it will draw a tile for this use.
  int OfDrawing(Use use, Needs needs) const {
    return by_count_->drawing[Quarters(counts_[use][needs] * timing_.tile_weight)];
  }

  // That whoever wants it will draw a tile that joins the fields at two ports of the cell.
  int OfJoiningFields(Needs needs, Port a, Port b) const {
    const int fitting = counts_[Use::kFits][needs] * timing_.tile_weight;
    return by_count_->drawing[Quarters(Scale(fitting, counts_.ShareThatJoins(needs, a, b)))];
  }

  // By how much a join in such a cell is likelier than in one with two neighbours, as a share.
  int Shelter(Needs needs) const { return shelters_[needs]; }

  // The cost of losing that share of a chance. A negative share gives a negative cost.
  static int CostOfRisk(int share);

 private:
  static constexpr int kNoCell = kMaxQuarters + 1;
  // Rounds up, so that a cell is hopeless only if no tile fits.
  static int Quarters(int count) { return std::min((count + kOne / 4 - 1) >> 6, kMaxQuarters); }

  // By the quarters of a tile that count for a cell.
  struct ByCount {
    ByCount(const Terms& terms, int players);

    std::array<std::array<Difficulty, kNoCell + 1>, 4> difficulty{};  // By FeatureKind.
    std::array<int16_t, kMaxQuarters + 1> drawing;
  };

  void WeighTiles();

  TileCounts counts_;
  uint64_t pile_stamp_ = 0;
  int tiles_left_ = -1;
  // By FeatureKind: the quarters of a tile that count for an open cell.
  std::array<CellCounts, 4> quarters_{};
  std::vector<Timing> timings_;
  Timing timing_{};
  std::vector<ByCount> by_stage_;
  const ByCount* by_count_ = nullptr;
  ByNeeds<Difficulty> shapes_;
  ByNeeds<int16_t> shelters_;
  int16_t block_risk_;  // In 1/64.
};

}  // namespace carcsim::heuristic
