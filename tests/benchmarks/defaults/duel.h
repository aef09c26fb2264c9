// Games between two `heuristic` bots, each with all its settings given by Term.
#pragma once

#include <span>
#include <vector>

#include "engine/bots/bot_spec.h"
#include "engine/bots/heuristic/defaults.h"

namespace carcsim {

// Rules under which a row that is not for mixes counts in full.
RulesConfig RulesToFit(const heuristic::DefaultsRow& row);

// By so many of the weight's steps, but within its bounds.
int Moved(const SettingInfo& weight, int value, double steps);

BotSpec BotWith(std::span<const int> settings);

// The points by which `one` leads `other` in each game. They take every second seat, and play each deck from all seats.
std::vector<double> Leads(const RulesConfig& rules, std::span<const int> one, std::span<const int> other,
                          uint64_t seed);

}  // namespace carcsim
