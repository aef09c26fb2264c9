#include "cli/play/commands.h"

#include "cli/command.h"

namespace carcsim {

std::vector<CommandInfo> AllCommands() {
  return {
      // clang-format off
      RunCommand(),
      GameCommand(),
      ReplayCommand(),
      MergeCommand(),
      ListCommand(),
      // clang-format on
  };
}

}  // namespace carcsim
