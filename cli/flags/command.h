// What a command of the program is.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "cli/flags/flags.h"

namespace carcsim {

enum class ExitStatus : uint8_t { kDone = 0, kFailed = 1, kBadInput = 2 };

class Command {
 public:
  virtual ~Command() = default;
  // Binds the flags to members. It is called for every command at each start, so it does nothing else.
  virtual void Declare(Flags& flags) = 0;
  // In place of Run, for `--dry-run`: makes the job without playing it. Throws InputError.
  virtual void Check() {}
  // An InputError ends the program with its message and kBadInput, any other exception with kFailed.
  virtual ExitStatus Run() = 0;
};

struct CommandInfo {
  std::string_view name;  // "run", or "jobs list" for a command of the group "jobs".
  std::string_view summary;
  std::string_view example;            // Whole command lines, one a line.
  std::unique_ptr<Command> (*make)();  // Null for a group, which must be listed before its commands.
};

template <typename T>
std::unique_ptr<Command> MakeCommand() {
  return std::make_unique<T>();
}

}  // namespace carcsim
