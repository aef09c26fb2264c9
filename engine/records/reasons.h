// Why the commonest moves are refused, in a player's words. Each function gives an empty text if it sees no reason.
#pragma once

#include <optional>
#include <string>

#include "engine/records/line_matcher.h"

namespace carcsim {

// For the tile in hand.
std::string ReasonAgainstPlacing(const State& state, Cell cell, Rotation rotation);
// For a follower on the tile just placed. `spot` is nothing if the move names none that the cell has.
std::string ReasonAgainstDeploying(const State& state, FigureKind kind, Cell cell, std::optional<SegmentId> spot);
// For a `place` or `deploy` line.
std::string ReasonAgainst(const State& state, const MoveLine& line);

}  // namespace carcsim
