// Learns the net's weights from games, by TD(lambda) and Adam.
#pragma once

#include <memory>

#include "tests/benchmarks/leaf/float_net.h"

namespace carcsim::leaf_net {

// What some games teach.
struct Lesson {
  FloatWeights slopes{};
  // Sums over their leaves of the squared miss of the game's result: with the net, and without.
  double miss = 0, plain_miss = 0;
  int leaves = 0;

  void Add(const FloatWeights& weights, const PlayedGame& game);
};

class Learner {
 public:
  // Weights that are all 0 can learn nothing, so small random ones take their place.
  explicit Learner(const Weights<int32_t>& start);

  void Step(std::span<const Lesson> lessons, float rate);
  const FloatWeights& weights() const { return weights_; }
  Weights<int32_t> Rounded() const;

 private:
  FloatWeights weights_{}, mean_slopes_{}, mean_squares_{};
  int steps_ = 0;
};

}  // namespace carcsim::leaf_net
