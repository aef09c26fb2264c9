#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "analysis/batch_means.h"
#include "carcsim/v1/result.pb.h"
#include "cli/studies/study_result.h"
#include "platform/json/json.h"

namespace carcsim {

struct SweepPlan {
  // Throws InputError, or the JSON library's exception.
  static SweepPlan FromJson(const Json& json);

  SweepMeasure measure = SweepMeasure::kWinRate;
  std::vector<std::string> keys;
  std::vector<std::vector<std::string>> rows;  // A value for each key.
  StudyLimits limits;
};

struct SweepResults {
  std::vector<v1::Result> rows;
  // On fresh decks, for the rows that RowsToMeasureAgain names.
  std::vector<v1::Result> fresh;
  double wall_seconds = 0;
};

// That of each interval, for one measure's rows and differences to hold all together.
double SweepConfidence(size_t rows);

// The first row, and the best if that is another. A shard cannot know which is best, so it measures them all.
std::vector<size_t> RowsToMeasureAgain(std::span<const v1::Result> rows, SweepMeasure measure);

PresentedStudy PresentSweep(const SweepPlan& plan, const SweepResults& results);

}  // namespace carcsim
