// The commands that play, show and check games.
#pragma once

#include "cli/flags/command.h"

namespace carcsim {

CommandInfo RunCommand();
CommandInfo GameCommand();
CommandInfo ReplayCommand();
CommandInfo ConvertCommand();
CommandInfo MergeCommand();
CommandInfo ListCommand();

}  // namespace carcsim
