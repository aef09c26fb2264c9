// From the words of a command line to a command.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cli/flags/command.h"

namespace carcsim {

// The command that `arguments` name, with its flags taken. Null if nothing is left to do: they asked for help, the
// version or a dry run. Throws InputError.
std::unique_ptr<Command> ParseCommandLine(const std::vector<CommandInfo>& commands,
                                          const std::vector<std::string>& arguments);

}  // namespace carcsim
