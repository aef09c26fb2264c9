#include "cli/commands/commands.h"

#include "cli/flags/command.h"

namespace carcsim {

std::vector<CommandInfo> AllCommands() {
  return {
      // clang-format off
      RunCommand(),
      GameCommand(),
      ReplayCommand(),
      ConvertCommand(),
      OddsCommand(),
      AdviseCommand(),
      CompareCommand(),
      TournamentCommand(),
      SweepCommand(),
      TuneCommand(),
      MergeCommand(),
      ReportCommand(),
      CoordinatorCommand(),
      WorkerCommand(),
      JobsGroup(), JobsListCommand(), JobsWatchCommand(), JobsResultCommand(), JobsCancelCommand(), JobsExtendCommand(),
      JobsDeleteCommand(),
      CredentialsCommand(),
      ListCommand(),
      // clang-format on
  };
}

}  // namespace carcsim
