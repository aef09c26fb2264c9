#include "tests/benchmarks/leaf/float_net.h"

#include <algorithm>
#include <numeric>

namespace carcsim::leaf_net {
namespace {

constexpr float kHighest = static_cast<float>(kMaxUnit) / heuristic::kOne;

float AsFloat(float number) { return number; }
float AsFloat(int16_t number) { return static_cast<float>(number) / heuristic::kOne; }
template <typename Number, size_t kCount>
std::array<float, kCount> AsFloats(const std::array<Number, kCount>& numbers) {
  std::array<float, kCount> floats;
  for (size_t index = 0; index < kCount; ++index) floats[index] = AsFloat(numbers[index]);
  return floats;
}
bool IsSloping(float unit) { return (unit > 0) & (unit < kHighest); }

// A layer's units, as one value.
using Units = float __attribute__((vector_size(kUnits * sizeof(float)), aligned(4), may_alias));
using Row = FloatWeights::Row;

Units& AsUnits(Row& row) { return *reinterpret_cast<Units*>(row.data()); }
const Units& AsUnits(const Row& row) { return *reinterpret_cast<const Units*>(row.data()); }

template <typename Number, size_t kInputs>
Row Activate(const std::array<Row, kInputs>& layer, const std::array<Number, kInputs>& numbers) {
  const std::array<float, kInputs> inputs = AsFloats(numbers);
  Row units{}, odd{};
#pragma GCC unroll 32
  for (size_t input = 0; input < kInputs; input += 2) {
    AsUnits(units) += AsUnits(layer[input]) * inputs[input];
    AsUnits(odd) += AsUnits(layer[input + 1]) * inputs[input + 1];
  }
  AsUnits(units) += AsUnits(odd);
  for (float& unit : units) unit = std::min(std::max(unit, 0.0F), kHighest);
  return units;
}

template <typename Number, size_t kInputs>
void AddProducts(const std::array<Number, kInputs>& numbers, const Row errors, std::array<Row, kInputs>& slopes) {
  const std::array<float, kInputs> inputs = AsFloats(numbers);
  for (size_t input = 0; input < kInputs; ++input) AsUnits(slopes[input]) += AsUnits(errors) * inputs[input];
}

}  // namespace

Pass::Pass(const FloatWeights& weights, const Leaf& leaf) : weights_(weights), leaf_(leaf), value_(leaf.value) {
  items_.reserve(leaf.items.size());
  for (const auto& [sort, numbers] : leaf.items) {
    items_.push_back(Activate(weights.items[sort], numbers));
    std::ranges::transform(items_.back(), sums_, sums_.begin(), std::plus());
  }
  for (float& sum : sums_) sum = std::min(sum, kHighest);
  std::ranges::transform(leaf.whole, sums_.begin() + kUnits, [](int16_t number) { return AsFloat(number); });
  head_ = Activate(weights.head, sums_);
  value_ = std::inner_product(sums_.begin(), sums_.begin() + kUnits, weights.points_of_items.begin(), value_);
  value_ = std::inner_product(head_.begin(), head_.end(), weights.points_of_head.begin(), value_);
}

void Pass::AddSlopes(float error, FloatWeights& slopes) const {
  Row of_head;
  for (int unit = 0; unit < kUnits; ++unit) {
    slopes.points_of_head[unit] += error * head_[unit];
    of_head[unit] = error * weights_.points_of_head[unit] * IsSloping(head_[unit]);
  }
  AddProducts(sums_, of_head, slopes.head);
  Row of_sums;
  for (int unit = 0; unit < kUnits; ++unit) {
    slopes.points_of_items[unit] += error * sums_[unit];
    of_sums[unit] =
        (sums_[unit] < kHighest) * std::inner_product(of_head.begin(), of_head.end(), weights_.head[unit].begin(),
                                                      error * weights_.points_of_items[unit]);
  }
  for (size_t item = 0; item < items_.size(); ++item) {
    Row of_item;
    for (int unit = 0; unit < kUnits; ++unit) of_item[unit] = of_sums[unit] * IsSloping(items_[item][unit]);
    AddProducts(leaf_.items[item].numbers, of_item, slopes.items[leaf_.items[item].sort]);
  }
}

}  // namespace carcsim::leaf_net
