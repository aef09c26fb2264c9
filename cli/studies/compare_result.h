// The result of a job with a test: that of a run, and the verdict with its grounds.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "carcsim/v1/result.pb.h"
#include "cli/flags/result_output.h"
#include "platform/json/json.h"

namespace carcsim {

// By SequentialTest::Measure.
inline constexpr std::array<std::string_view, 2> kTestMeasureNames = {"wins", "margin"};

Json ComparisonJson(const v1::Result& result);
std::string ComparisonText(const v1::Result& result);
Presentation PresentComparison(const v1::Result& result);

}  // namespace carcsim
