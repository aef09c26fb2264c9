// Tunes rows of `heuristic`'s defaults together, under rules drawn at random. The result depends on the seed alone.
//
// Two bots whose weights are nudged in opposite ways play a few games. Who wins is a faint sign of where each weight's
// best value lies under those rules, and a Kalman filter for each weight shares that sign out among the rows in play.
// So a row is fitted in all the company that it keeps, and one with little evidence stays as it is.
#pragma once

#include <span>

#include "engine/bots/heuristic/defaults.h"

namespace carcsim {

// `rows` are the indices of those that may change. Each changes only in the weights that it lists.
void Tune(heuristic::Defaults& defaults, std::span<const size_t> rows, int duels, uint64_t seed);

}  // namespace carcsim
