// When a job with a stopping rule ends. Both functions depend on their arguments alone, so a job stops at the same deck
// however it is run.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "carcsim/v1/result.pb.h"

namespace carcsim {

// The first checkpoint after `decks` decks: every 16 decks at first, then 16 to each doubling. The job's size plays no
// part, so an extended job stops where a longer one would have. Stored jobs rely on this schedule: it cannot change.
constexpr uint64_t NextCheckpoint(uint64_t decks) {
  const uint64_t step = std::max<uint64_t>(16, std::bit_floor(decks) / 16);
  return (decks / step + 1) * step;
}

// Throws InputError unless the job has no stopping rule, or one that can be judged.
void ValidateStoppingRule(const v1::Job& job);

// Asked at each checkpoint, with the tally of all the decks before it.
bool ShouldStop(const v1::Job& job, const v1::Tally& tally);

}  // namespace carcsim
