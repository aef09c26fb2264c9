// Games between two `heuristic` bots, each with all its settings given by Term.
#pragma once

#include <span>
#include <vector>

#include "engine/base/random.h"
#include "engine/bots/bot_spec.h"
#include "engine/bots/heuristic/defaults.h"

namespace carcsim {

inline constexpr int kTilesInDuel = 1500;  // About.

// Rules under which the row counts as much as it can.
RulesConfig RulesToFit(const heuristic::DefaultsRow& row, Random& random);

BotSpec BotWith(std::span<const int> settings);

// The points by which `one` leads `other` in each game. They take every second seat, and play each deck from all seats.
std::vector<double> Leads(const RulesConfig& rules, std::span<const int> one, std::span<const int> other,
                          uint64_t seed);

}  // namespace carcsim
