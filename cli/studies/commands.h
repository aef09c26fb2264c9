// The commands that study bots and rules.
#pragma once

#include "cli/flags/command.h"

namespace carcsim {

CommandInfo CompareCommand();
CommandInfo TournamentCommand();
CommandInfo SweepCommand();
CommandInfo TuneCommand();

}  // namespace carcsim
