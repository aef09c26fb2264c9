// A job in words.
#pragma once

#include <string>
#include <string_view>

#include "engine/rules/rules_config.h"

namespace carcsim {

// "4 players, all expansions without catapult, classic rules with tiny-city=2"
std::string RulesText(const RulesConfig& rules);

// The flags that give these rules.
std::string RulesArguments(const RulesConfig& rules);

// In single quotes, if a shell needs them.
std::string ShellWord(std::string_view word);

}  // namespace carcsim
