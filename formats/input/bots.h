// Bots as users name them: `greedy`, `heuristic:TERM=VALUE:TERM=VALUE`, `mine.toml`, `exec:NAME`, `exec:COMMAND`.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/bots/bot_spec.h"

namespace carcsim {

struct ChosenBot {
  BotSpec spec;
  std::string program;                  // What follows "exec:".
  bool program_may_be_command = false;  // It was typed on the command line. In a file it is only ever a name.
};

// `file` is the job or bot file in which `text` stands, if any: paths are relative to it. Throws InputError.
ChosenBot ParseBot(const std::string& text, const std::optional<std::string>& file = std::nullopt);

// An item TERM=VALUE belongs to the bot before it, so settings may also be written with commas.
std::vector<ChosenBot> ParseBotList(std::span<const std::string> items,
                                    const std::optional<std::string>& file = std::nullopt);

// Letters, digits, '-', '_' and '.': a NAME of `--allow-bot`.
bool IsProgramName(std::string_view text);

// A bot file that reads back as this bot.
std::string BotFileText(const ChosenBot& bot);

}  // namespace carcsim
