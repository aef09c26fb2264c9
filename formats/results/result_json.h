// Results as JSON. Each holds the figures for people and scripts, and the request and tallies from which those are
// derived. stored_result.h reads them back.
#pragma once

#include <string>
#include <string_view>

#include "platform/json/json.h"
#include "studies/results.h"

namespace carcsim {

inline constexpr int kResultFormatVersion = 1;

// What `--format json` prints and `--out` saves.
std::string ResultJson(const AnyResult& result);
std::string ResultJson(std::span<const AnyResult> results);  // As an array.

// The rest is shared by the files of this folder.

Json JsonOf(const RunResult& run);
Json JsonOf(const PositionOdds& odds);
Json JsonOf(const DrawOdds& odds);
Json JsonOf(const AdviceResult& advice);
Json JsonOf(const ReviewResult& review);

// A tuning's `job`, by which its checkpoint is known too.
Json TuningPlanJson(const v1::Tuning& request);
// The first keys of a study's result. `plan` becomes its `job`.
Json HeaderJson(std::string_view kind, const Json& plan, const StudyTotals& totals);
// Sets `key` to the value, and `key`_interval to [low, high] or null.
void PutEstimate(Json& object, const std::string& key, const Estimate& estimate);

// The order in which JSON and CSV give a sweep's measures is that of SweepMeasure.
inline std::string MeasureKey(size_t measure) { return std::string(kSweepMeasureNames[measure]); }

}  // namespace carcsim
