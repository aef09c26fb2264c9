// What the readers of other programs' games have in common.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/records/replay.h"

namespace carcsim {

// These override a file's own.
using RuleOverrides = std::vector<RulesConfig::OptionSetting>;

// Another program's file, as a record.
struct ImportedGame {
  std::string record;                    // As far as the file makes sense; empty if not even its set-up does.
  std::optional<ReplayFailure> failure;  // Its line is one of the imported file.
};

}  // namespace carcsim
