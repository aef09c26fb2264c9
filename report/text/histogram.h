// A distribution, drawn in the terminal.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "analysis/intervals.h"

namespace carcsim {

// Up to twenty bars over round ranges of values. Thin tails are folded into the first and the last.
std::string HistogramText(std::string_view heading, std::span<const HistogramBin> histogram);

}  // namespace carcsim
