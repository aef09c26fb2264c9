// Results for a terminal.
#pragma once

#include <string>

#include "studies/results.h"

namespace carcsim {

// Advice and a review show their first `rows` moves.
std::string ResultText(const AnyResult& result, size_t rows);

}  // namespace carcsim
