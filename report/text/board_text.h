// The board, drawn in the terminal.
#pragma once

#include <span>
#include <string>

#include "analysis/odds/prospects.h"

namespace carcsim {

// With coordinates and a key. A board wider than `width` is cut into strips.
std::string BoardText(const State& state, std::span<const Hole> holes, int width);

}  // namespace carcsim
