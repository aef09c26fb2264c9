// The commands that run a cluster and manage its jobs.
#pragma once

#include "cli/flags/command.h"

namespace carcsim {

CommandInfo CoordinatorCommand();
CommandInfo WorkerCommand();
CommandInfo CredentialsCommand();

CommandInfo JobsGroup();
CommandInfo JobsListCommand();
CommandInfo JobsWatchCommand();
CommandInfo JobsResultCommand();
CommandInfo JobsCancelCommand();
CommandInfo JobsExtendCommand();
CommandInfo JobsDeleteCommand();

}  // namespace carcsim
