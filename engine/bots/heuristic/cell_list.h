#pragma once

#include <algorithm>
#include <array>

#include "engine/game/state.h"

namespace carcsim::heuristic {

// Some cells, laid out for finding the nearest with vector instructions.
class CellList {
 public:
  static constexpr int kFar = 1000;

  void Add(Cell cell) {
    if (size_ % kLanes == 0) x_[size_ / kLanes] = y_[size_ / kLanes] = Lanes{} + 4 * kFar;
    x_[size_ / kLanes][size_ % kLanes] = cell.x;
    y_[size_ / kLanes][size_ % kLanes] = cell.y;
    ++size_;
  }
  void AddUnder(const State& state, FigureSet followers) {
    for (const Figure follower : followers) Add(state.SiteUnder(follower).cell);
  }
  bool empty() const { return size_ == 0; }

  int StepsFrom(Cell cell) const {
    const auto smaller = [](Lanes a, Lanes b) { return a < b ? a : b; };
    const auto distance = [](Lanes a, int16_t b) { return a - b > b - a ? a - b : b - a; };
    Lanes steps = Lanes{} + kFar;
    for (int i = 0; i * kLanes < size_; ++i) steps = smaller(steps, distance(x_[i], cell.x) + distance(y_[i], cell.y));
    steps = smaller(steps, __builtin_shufflevector(steps, steps, 4, 5, 6, 7, 0, 1, 2, 3));
    steps = smaller(steps, __builtin_shufflevector(steps, steps, 2, 3, 0, 1, 6, 7, 4, 5));
    return std::min(steps[0], steps[1]);
  }

 private:
  static constexpr int kLanes = 8, kVectors = kFigureNumbers / kLanes;
  using Lanes = int16_t __attribute__((vector_size(2 * kLanes)));

  int size_ = 0;
  Lanes x_[kVectors], y_[kVectors];
};

}  // namespace carcsim::heuristic
