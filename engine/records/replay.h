// Plays a .carc record, and checks its moves and `expect` lines.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/rules_config.h"

namespace carcsim {

struct Position;  // In engine/game/position.h.
struct State;
struct RecordLineWords;

struct ReplayOptions {
  std::optional<int> turn;                          // Stop after this many tiles were played, before the next draw.
  std::vector<RulesConfig::OptionSetting> options;  // These override the record's own.
  bool audit = false;                               // Check the invariants at every decision.
  std::function<void(const State&, const RecordLineWords&)> after_line;  // Each that follows the header.
};

struct ReplayFailure {
  int line;  // From 1.
  std::string cause;
  bool malformed;  // The text is no record, as against a record of something that cannot have happened.
};

struct Replay {
  std::optional<ReplayFailure> failure;
  RulesConfig rules;
  std::vector<int> scores;
  int tiles_played = 0;
  bool finished = false;
  std::shared_ptr<const Position> position;  // Where play stopped; null if the header is at fault.
  std::string record;                        // What was played, in the standard spelling.
};

// `text` is UTF-8. Faults in it are reported in `failure`, never thrown.
Replay ReplayRecord(std::string_view text, const ReplayOptions& options = {});

}  // namespace carcsim
