// A number by which a user changes how `heuristic` or `search` plays.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "engine/rules/rules_config.h"

namespace carcsim {

using Settings = std::map<std::string, int>;  // By name: only those changed from their defaults.

enum class SettingRole : uint8_t { kWeight, kRestriction, kBudget };

struct SettingInfo {
  std::string_view name;
  SettingRole role;
  int lowest, highest;
  int step;  // A change that is just large enough to matter; 0 if its default is not fitted.
  std::string_view meaning;
  PartSet parts;  // If there are any, it has no effect in a game with none of them.

  bool IsInPlay(PartSet in_play) const { return parts.Empty() || parts.HasAny(in_play); }
  int DefaultFor(const RulesConfig& rules) const;
};

}  // namespace carcsim
