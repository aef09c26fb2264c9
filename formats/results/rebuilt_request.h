// The requests of studies that release 1.0 stored, rebuilt from their results. Only stored_result.cpp uses these.
#pragma once

#include <span>

#include "platform/json/json.h"
#include "studies/results.h"

namespace carcsim {

// Each asks for the same games as the command that made the result, though perhaps not in the same words.
void RebuildRequest(const Json& json, std::span<const v1::Result> results, v1::Tournament& request);
void RebuildRequest(const Json& json, std::span<const v1::Result> results, const SweepPlan& plan, v1::Sweep& request);
void RebuildRequest(const Json& json, const std::optional<ComparisonResult>& comparison, v1::Tuning& request);

}  // namespace carcsim
