// A result for the terminal, and as a table.
#pragma once

#include <string>

#include "analysis/intervals.h"
#include "carcsim/v1/result.pb.h"

namespace carcsim {

std::string ResultText(const v1::Result& result);

// A row for each seat and each bot.
std::string ResultCsv(const v1::Result& result);

// "19.41 ± 0.02", with the decimals that the interval needs, and as far as its farther end reaches.
std::string EstimateText(const Estimate& estimate);
// "50.3% ± 0.9"
std::string RateText(const Estimate& rate);

}  // namespace carcsim
