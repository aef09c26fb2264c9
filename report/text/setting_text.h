// What an answer assumed, in words: its rules and its position.
#pragma once

#include <string>
#include <string_view>

#include "analysis/odds/tiles_left.h"
#include "carcsim/v1/job.pb.h"
#include "engine/rules/rules_config.h"

namespace carcsim {

// "4 players, all expansions without catapult, classic rules with tiny-city=2"
std::string RulesText(const RulesConfig& rules);

// The flags that give these rules.
std::string RulesArguments(const RulesConfig& rules);

// In single quotes, if a shell needs them.
std::string ShellWord(std::string_view word);

// "1 tile", "2 tiles".
std::string CountedText(uint64_t count, std::string_view noun);

// "BA/RCr (D)": with its letter, if it has one.
std::string TileText(const TileType& tile);

// "Ties are shared."
std::string TieRuleText(const RulesConfig& rules);

// "11 tiles left; p2 holds BA/L (B); p1 draws next."
std::string TilesLeftText(const Ruleset& rules, const TilesLeft& left);

// Two lines: the tiles played and left, the scores and the tie rule.
std::string PositionText(const State& state);
std::string StartText(const v1::Job& job);

}  // namespace carcsim
