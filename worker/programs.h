// Users' own bot programs, as the rest of the worker sees them. worker/external/ implements the functions.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "carcsim/v1/job.pb.h"
#include "engine/play/table.h"

namespace carcsim {

// NAME to COMMAND, from the command line alone.
using AllowedPrograms = std::map<std::string, std::string>;

// With a number after it, the name of a command that was typed in place of a name.
inline constexpr std::string_view kUnnamedProgram = "command-";

// Starts the program and asks it. Throws InputError if it cannot be started or does not answer.
std::string ProgramVersion(const std::string& command);

// The job's `exec` bots for one table. Throws InputError if a program is not allowed, declares another version than
// the job, or plays a game differently when asked twice. When a bot fails later, its std::runtime_error names the game,
// and fails the job.
std::unique_ptr<ExternalBots> StartPrograms(const v1::Job& job, const AllowedPrograms& allowed);

}  // namespace carcsim
