// The sections of a page that tell one game.
#pragma once

#include "engine/records/replay.h"
#include "report/board/sheet.h"
#include "report/html/page.h"

namespace carcsim {

// The board, stepped through turn by turn; the scores over time; and the points by source.
void AddGameStory(Page& page, const Replay& game, Sheet& sheet);

}  // namespace carcsim
