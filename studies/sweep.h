// A sweep: a job for each combination of values, on common decks. The best row is then measured on fresh ones.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "studies/study.h"

namespace carcsim {

std::unique_ptr<Study> MakeSweep(const v1::Sweep& request);

// Throws InputError for an unknown name.
SweepMeasure ParseSweepMeasure(std::string_view name);

// The first row, and the best if that is another. A shard cannot know which is best, so it measures them all.
std::vector<size_t> RowsToMeasureAgain(std::span<const v1::Result> rows, SweepMeasure measure);

}  // namespace carcsim
