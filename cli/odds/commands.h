// The commands that answer a player's questions about a position.
#pragma once

#include "cli/flags/command.h"

namespace carcsim {

CommandInfo OddsCommand();
CommandInfo AdviseCommand();

}  // namespace carcsim
