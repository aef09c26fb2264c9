// The command lines that give a result again. Bots are spelt with their settings, so that no bot file is needed.
#pragma once

#include <string>

#include "carcsim/v1/job.pb.h"
#include "engine/rules/rules_config.h"
#include "platform/json/json.h"

namespace carcsim {

// The name under which a page offers the record that its command reads.
inline constexpr const char* kPositionFile = "position.carc";

std::string RunCommandLine(const v1::Job& job);
std::string GameCommandLine(const v1::Job& job, uint64_t game);
std::string CompareCommandLine(const v1::Job& job);
std::string TournamentCommandLine(const Json& result);
std::string SweepCommandLine(const Json& result);
std::string TuneCommandLine(const Json& result);

// In position_command_lines.cpp.
std::string OddsCommandLine(const Json& answer);
std::string DrawsCommandLine(const Json& answer);
std::string AdviceCommandLine(const Json& answer);  // For a review too.

// The bots and the seed, for a position whose file has the rules.
std::string PlayoutArguments(const v1::Job& job);
// A tuning's rules, seed and starting bot.
v1::Job TableOfTuning(const Json& result);
// Those of a question on tiles without a game.
RulesConfig RulesOfPile(const Json& answer);

}  // namespace carcsim
