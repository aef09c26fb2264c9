// The command line that asks for a result again, written from its request and quoted for a shell. Bots are spelt with
// their settings, so that no bot file is needed.
#pragma once

#include <string>

#include "studies/results.h"

namespace carcsim {

// The name under which a page offers the record that its command reads.
inline constexpr const char* kPositionFile = "position.carc";

// Of `run`, or `compare` if the job has a test.
std::string CommandLine(const v1::Job& job);
std::string CommandLine(const v1::Tournament& request);
std::string CommandLine(const v1::Sweep& request);
std::string CommandLine(const v1::Tuning& request);
std::string CommandLine(const v1::Review& request);
std::string CommandLine(const AdviceResult& advice);
std::string CommandLine(const PositionOdds& odds);
std::string CommandLine(const DrawOdds& odds);
std::string GameCommandLine(const v1::Job& job, uint64_t game);

// The flags for a job's rules, bots, seating and seed.
std::string JobArguments(const v1::Job& job);

}  // namespace carcsim
