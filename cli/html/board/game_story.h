#pragma once

#include "cli/html/board/sheet.h"
#include "cli/html/page.h"
#include "engine/records/replay.h"

namespace carcsim {

// The board, stepped through turn by turn; the scores over time; and the points by source.
void AddGameStory(Page& page, const Replay& game, Sheet& sheet);

}  // namespace carcsim
