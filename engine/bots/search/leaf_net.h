// What `heuristic`'s value of a position in the base game misses, by a small network in integers. Each item of the
// position goes through a layer for its sort. Their sum, and the numbers of the whole, go through another.
#pragma once

#include <span>

#include "engine/bots/search/leaf_inputs.h"

namespace carcsim::leaf_net {

inline constexpr int kUnits = 32;                          // In each layer.
inline constexpr int kMaxUnit = 16 * heuristic::kOne;      // A unit is held between 0 and this.
inline constexpr int kWeightShift = 9, kMaxWeight = 4095;  // So a weight is in 1/512, and no sum overflows.

template <typename Number>
struct alignas(64) Weights {
  using Row = std::array<Number, kUnits>;  // From one input to each unit.

  std::array<std::array<Row, LeafInputs::kOfItem>, LeafInputs::kSorts> items;
  std::array<Row, kUnits + LeafInputs::kOfWhole> head;
  Row points_of_items, points_of_head;

  std::span<Number> All() { return {reinterpret_cast<Number*>(this), sizeof(*this) / sizeof(Number)}; }
  std::span<const Number> All() const { return const_cast<Weights*>(this)->All(); }
};

// From leaf_weights.txt, which `make leaf` learns by self-play.
const Weights<int32_t>& Learned();

// In 1/256 of a point.
int Correction(const Weights<int32_t>& weights, const LeafInputs& inputs);

}  // namespace carcsim::leaf_net
