#include "engine/bots/heuristic/distances.h"

#include <cstring>

#include "engine/base/kernel.h"

namespace carcsim::heuristic {
namespace {

// Eight cells, as x and y in turn; and a number for each.
using Coordinates = int16_t __attribute__((vector_size(kCellsInVector * sizeof(Cell))));
using Numbers = int32_t __attribute__((vector_size(kCellsInVector * sizeof(int32_t))));

// For each of `cells`, the least that measure(dx, dy, other, result) gives for any of `others`.
template <typename Measure>
void FindLeast(std::span<const Cell> cells, std::span<const Cell> others, Measure measure, int32_t* least) {
  for (size_t first = 0; first < cells.size(); first += kCellsInVector) {
    Coordinates here;
    std::memcpy(&here, cells.data() + first, sizeof(here));
    Numbers lowest = Numbers{} + kFar;
    for (size_t other = 0; other < others.size(); ++other) {
      const Coordinates offset =
          here - reinterpret_cast<Coordinates>(Numbers{} + std::bit_cast<int32_t>(others[other]));
      const auto both = reinterpret_cast<Numbers>(offset < 0 ? -offset : offset);
      Numbers result;
      measure(both & 0xFFFF, both >> 16, other, result);
      lowest = result < lowest ? result : lowest;
    }
    std::memcpy(least + first, &lowest, sizeof(lowest));
  }
}

}  // namespace

CARCSIM_KERNEL void FindStepsToNearest(std::span<const Cell> cells, std::span<const Cell> others, int32_t* steps) {
  FindLeast(
      cells, others, [](const Numbers& dx, const Numbers& dy, size_t /*other*/, Numbers& result) { result = dx + dy; },
      steps);
}

CARCSIM_KERNEL void FindPiecesToReach(const State& state, std::span<const Cell> cells, int32_t* pieces) {
  const auto& towers = state.tower.towers;
  FindLeast(
      cells, std::span(state.tower.cells).first(towers.size()),
      [&](const Numbers& dx, const Numbers& dy, size_t tower, Numbers& result) {
        result = dx + dy - towers[tower].height + (((dx < dy ? dx : dy) > 0) & kFar);
      },
      pieces);
}

}  // namespace carcsim::heuristic
