#include "formats/input/game_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/text/input_error.h"
#include "engine/text/names.h"
#include "formats/imports/imported_game.h"
#include "platform/json/json_file.h"
#include "platform/text/words.h"

namespace carcsim {
namespace {

bool LooksLikeJson(std::string_view text) {
  const std::string_view trimmed = Trim(text);
  return trimmed.starts_with('{') || trimmed.starts_with('[') || trimmed.starts_with("//") || trimmed.starts_with("/*");
}

ReplayFailure NoGame(const JsonPlace& root) {
  if (!root["engine_signature"].IsNull()) {
    return root.Malformed("this is a result, not a game; 'carcsim game' prints one of a job's games");
  }
  if (!root["status"].IsNull() && !root["error"].IsNull()) {
    return root.Malformed("this is no game, but a web site's error: " + Quote(root["error"].ScalarText()));
  }
  return root.Malformed("this JSON is neither a JCloisterZone save nor a Board Game Arena log");
}

ImportedGame ImportGame(std::string_view text, const RuleOverrides& overrides) {
  try {
    const Json json = ParseJson(text, "");
    const JsonPlace root(json, text);
    if (jcz::IsSave(root)) return jcz::ImportSave(root, overrides);
    if (bga::IsLog(root)) return bga::ImportLog(root, overrides);
    return {{}, NoGame(root)};
  } catch (const JsonError& error) {
    return {{}, ReplayFailure{.line = error.line(), .cause = error.cause(), .malformed = true}};
  } catch (const ReplayFailure& failure) {
    return {{}, failure};
  }
}

// Up to the start of the last turn that was begun.
std::string_view WholeTurns(std::string_view record) {
  const size_t last = record.rfind("\nexpect scores ");
  return record.substr(0, last == std::string_view::npos ? 0 : record.find('\n', last + 1));
}

Replay ReplayImported(std::string_view text, const ReplayOptions& options) {
  const ImportedGame game = ImportGame(text, options.options);
  if (game.record.empty()) return {.failure = game.failure};
  if (game.failure && options.turn) {
    // As in a record, a fault after the wanted turn does not matter.
    if (Replay earlier = ReplayRecord(WholeTurns(game.record), options); !earlier.failure) return earlier;
  }
  Replay replay = ReplayRecord(game.record, options);
  if (replay.failure)
    replay.failure->line = 1 + std::ranges::count(text.substr(0, text.find_last_not_of(" \t\n")), '\n');
  if (game.failure) replay.failure = game.failure;
  return replay;
}

}  // namespace

Replay ReplayGameText(std::string_view text, const ReplayOptions& options) {
  return LooksLikeJson(text) ? ReplayImported(text, options) : ReplayRecord(PlainPunctuation(text), options);
}

Replay ReplayGameFile(const std::string& path, const ReplayOptions& options) {
  try {
    return ReplayGameText(ReadTextFile(path, kLargestGameFile), options);
  } catch (const InputError& error) {
    return {.failure = ReplayFailure{.line = 0, .cause = error.what(), .malformed = true}};
  }
}

std::string FailureText(const std::string& path, const ReplayFailure& failure) {
  const std::string line = failure.line > 0 ? fmt::format(" line {}:", failure.line) : "";
  return Printable(fmt::format("{}:{} {}", path, line, failure.cause));
}

}  // namespace carcsim
