// Games in files: .carc records, JCloisterZone saves and Board Game Arena logs, told apart by their content. Every
// command reads its games through here.
#pragma once

#include <string>
#include <string_view>

#include "engine/records/replay.h"
#include "platform/system/text_file.h"

namespace carcsim {

inline constexpr size_t kLargestGameFile = 16 * kMebibyte;

// The most that `--turn` takes.
inline constexpr int kLatestTurnAsked = 100'000;

// Nothing is thrown. A failure's line is one of the file, or 0 if that cannot be read.
Replay ReplayGameFile(const std::string& path, const ReplayOptions& options = {});
// The same for a file's decoded text.
Replay ReplayGameText(std::string_view text, const ReplayOptions& options = {});

// "game.carc: line 7: CAUSE".
std::string FailureText(const std::string& path, const ReplayFailure& failure);

}  // namespace carcsim
