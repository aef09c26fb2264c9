// Tunes rows of `heuristic`'s defaults together, under rules drawn at random. The result depends on the seed alone.
//
// Two bots whose weights are nudged in opposite ways play a few games. Who wins is a faint sign of where each weight's
// best value lies under those rules. After each round, least squares over all duels so far shares those signs out among
// the rows. So a row is fitted in all the company that it keeps, and one with little evidence stays as it is.
#pragma once

#include <functional>
#include <span>

#include "engine/bots/heuristic/defaults.h"

namespace carcsim {

// `rows` are the indices of those that may change. A row gains a weight that it does not list only on clear evidence.
// `report` gets the defaults after each round.
void Tune(const heuristic::Defaults& defaults, std::span<const size_t> rows, int duels, uint64_t seed,
          const std::function<void(const heuristic::Defaults&)>& report);

}  // namespace carcsim
