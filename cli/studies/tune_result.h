// A tuning's checkpoint, and its result.
#pragma once

#include <optional>
#include <string>

#include "cli/studies/study_result.h"
#include "cli/studies/tune_plan.h"

namespace carcsim {

std::string TuneCheckpointText(const TunePlan& plan, const TuneProgress& progress);

// Nothing if there is no such file. Throws InputError if it is damaged, or of another tuning or engine.
std::optional<TuneProgress> ReadTuneCheckpoint(const std::string& path, const TunePlan& plan);

// Without a comparison, the tuning was interrupted.
PresentedStudy PresentTuning(const TunePlan& plan, const TuneProgress& progress,
                             const std::optional<v1::Result>& comparison);

}  // namespace carcsim
