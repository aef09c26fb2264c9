// The net of leaf_net.h in floating point, with what learning needs.
#pragma once

#include "engine/bots/search/leaf_net.h"
#include "tests/benchmarks/leaf/self_play.h"

namespace carcsim::leaf_net {

using FloatWeights = Weights<float>;

// One leaf's way through the net.
class Pass {
 public:
  Pass(const FloatWeights& weights, const Leaf& leaf);

  float value() const { return value_; }  // In points, with `heuristic`'s own.
  // Adds how each weight should change to raise the value, times `error`.
  void AddSlopes(float error, FloatWeights& slopes) const;

 private:
  const FloatWeights& weights_;
  const Leaf& leaf_;
  std::vector<FloatWeights::Row> items_;
  std::array<float, kUnits + LeafInputs::kOfWhole> sums_{};
  FloatWeights::Row head_{};
  float value_;
};

}  // namespace carcsim::leaf_net
