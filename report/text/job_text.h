// A job in words.
#pragma once

#include <string>
#include <string_view>

#include "carcsim/v1/job.pb.h"
#include "engine/rules/rules_config.h"

namespace carcsim {

// "4 players, all expansions without catapult, classic rules with tiny-city=2"
std::string RulesText(const RulesConfig& rules);

// The flags that give these rules, or this job's rules, bots, seating and seed, quoted for a shell. Bots are spelt with
// their settings, so no bot file is needed.
std::string RulesArguments(const RulesConfig& rules);
std::string JobArguments(const v1::Job& job);

// In single quotes, if a shell needs them.
std::string ShellWord(std::string_view word);

}  // namespace carcsim
