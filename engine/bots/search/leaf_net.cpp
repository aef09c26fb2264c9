#include "engine/bots/search/leaf_net.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "engine/base/kernel.h"

namespace carcsim::leaf_net {
namespace {

using Row = Weights<int32_t>::Row;

constexpr auto kLearned =
    std::bit_cast<Weights<int32_t>>(std::array<int32_t, sizeof(Weights<int32_t>) / sizeof(int32_t)>{
#include "engine/bots/search/leaf_weights.txt"
    });

template <typename Number, size_t kInputs>
Row Activate(const std::array<Row, kInputs>& layer, const std::array<Number, kInputs>& inputs) {
  using Eight = int32_t __attribute__((vector_size(32), aligned(4), may_alias));
  Row units{};
  for (size_t input = 0; input < kInputs; ++input) {
#pragma GCC unroll 8
    for (size_t unit = 0; unit < kUnits; unit += 8) {
      reinterpret_cast<Eight&>(units[unit]) +=
          reinterpret_cast<const Eight&>(layer[input][unit]) * int32_t{inputs[input]};
    }
  }
  for (int32_t& unit : units) unit = std::clamp(unit >> kWeightShift, 0, kMaxUnit);
  return units;
}

}  // namespace

const Weights<int32_t>& Learned() { return kLearned; }

CARCSIM_KERNEL int Correction(const Weights<int32_t>& weights, const LeafInputs& inputs) {
  std::array<int32_t, kUnits + LeafInputs::kOfWhole> sums{};
  for (const auto& [sort, numbers] : inputs.items) {
    const Row units = Activate(weights.items[sort], numbers);
    for (int unit = 0; unit < kUnits; ++unit) sums[unit] += units[unit];
  }
  for (int32_t& sum : sums) sum = std::min(sum, kMaxUnit);
  std::ranges::copy(inputs.whole, sums.begin() + kUnits);
  const Row head = Activate(weights.head, sums);
  const auto points = [](const Row& row, const int32_t* units) {
    return std::inner_product(row.begin(), row.end(), units, 0);
  };
  return (points(weights.points_of_items, sums.data()) + points(weights.points_of_head, head.data())) >> kWeightShift;
}

}  // namespace carcsim::leaf_net
