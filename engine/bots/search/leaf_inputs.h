// A position as the learned value of leaf_net.h sees it: a few numbers for each feature that matters, and for the
// whole.
#pragma once

#include "engine/bots/heuristic/survey.h"

namespace carcsim {

struct LeafInputs {
  // Cities, roads, fields and monasteries, each as the seat's own, a rival's, shared or free; and the cells where two
  // occupied cities, roads or fields may be joined, for better or worse.
  static constexpr int kSortsOfFeature = 4 * 4, kSorts = kSortsOfFeature + 3 * 2;
  static constexpr int kOfItem = 24, kOfWhole = 32;
  static constexpr int kLimit = 8 * heuristic::kOne;  // The numbers are in 1/256, and mostly between -1 and 1.

  struct Item {
    int sort;
    std::array<int16_t, kOfItem> numbers;
  };

  FixedList<Item, kMaxSegments> items;  // In an order that depends on the boards seen before.
  std::array<int16_t, kOfWhole> whole;
};

// For the seat of the survey, which is prepared in full detail. A turn has just ended.
void DescribeLeaf(heuristic::Survey& survey, LeafInputs& inputs);

}  // namespace carcsim
