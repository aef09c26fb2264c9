// Games for the importers' tests.
#pragma once

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "engine/play/table.h"
#include "formats/input/game_file.h"
#include "platform/json/json.h"

namespace carcsim {

inline std::string RandomGame(const RulesConfig& rules, uint64_t number) {
  return Table({.rules = rules, .bots = {BotSpec{.kind = BotKind::kRandom}}}).Record(number);
}

// "ok", or the failure as users see it, after "illegal" or "malformed".
inline std::string Verdict(const Replay& replay) {
  if (!replay.failure) return "ok";
  return FailureText(replay.failure->malformed ? "malformed" : "illegal", *replay.failure);
}

inline Replay ReplayJsonGame(const Json& game, const ReplayOptions& options = {}) {
  return ReplayGameText(game.dump(1), options);
}

// Under a folder of ../shared; none where that is absent.
inline std::vector<std::filesystem::path> SharedFiles(const char* folder, const char* extension) {
  std::vector<std::filesystem::path> files;
  std::error_code absent;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(std::filesystem::path(CARCSIM_SHARED_DIR) / folder, absent)) {
    if (entry.path().extension() == extension) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace carcsim
