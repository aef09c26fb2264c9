#include "tests/benchmarks/leaf/learner.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace carcsim::leaf_net {
namespace {

constexpr float kWeightOfOne = 1 << kWeightShift;

}  // namespace

void Lesson::Add(const FloatWeights& weights, const PlayedGame& game) {
  constexpr float kLambda = 0.7F;  // How much of a leaf's target comes from beyond the next leaf.
  float next = game.result, target = next;
  bool next_was_explored = false;
  for (const Leaf& leaf : game.leaves | std::views::reverse) {
    const Pass pass(weights, leaf);
    target = next_was_explored ? pass.value() : std::lerp(next, target, kLambda);
    if (!next_was_explored) pass.AddSlopes(target - pass.value(), slopes);
    next = pass.value();
    next_was_explored = leaf.was_explored;
    miss += std::pow(game.result - pass.value(), 2);
    plain_miss += std::pow(game.result - leaf.value, 2);
    ++leaves;
  }
}

Learner::Learner(const Weights<int32_t>& start) {
  const bool is_blank = std::ranges::none_of(start.All(), std::identity());
  Random random;
  std::ranges::transform(start.All(), weights_.All().begin(), [&](int32_t weight) {
    return static_cast<float>(is_blank ? random.Below(161) - 80 : weight) / kWeightOfOne;
  });
}

void Learner::Step(std::span<const Lesson> lessons, float rate) {
  constexpr float kNewSlope = 0.1F, kNewSquare = 0.005F, kDecay = 0.01F, kLimit = kMaxWeight / kWeightOfOne;
  const float filled = 1 - std::pow(1 - kNewSquare, static_cast<float>(++steps_));
  for (size_t index = 0; index < weights_.All().size(); ++index) {
    float slope = 0;
    for (const Lesson& lesson : lessons) slope += lesson.slopes.All()[index];
    float &weight = weights_.All()[index], &mean = mean_slopes_.All()[index], &square = mean_squares_.All()[index];
    mean += kNewSlope * (slope - mean);
    square += kNewSquare * (slope * slope - square);
    weight = std::clamp(weight + rate * (mean / (std::sqrt(square / filled) + 1) - kDecay * weight), -kLimit, kLimit);
  }
}

Weights<int32_t> Learner::Rounded() const {
  Weights<int32_t> rounded;
  std::ranges::transform(weights_.All(), rounded.All().begin(),
                         [](float weight) { return std::lround(weight * kWeightOfOne); });
  return rounded;
}

}  // namespace carcsim::leaf_net
