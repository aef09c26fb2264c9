// The answers of `advise`.
#pragma once

#include "cli/flags/result_output.h"
#include "cli/odds/adviser.h"
#include "formats/input/recorded_game.h"

namespace carcsim {

// The text has the first `rows` moves, and the one that was played.
Presentation PresentAdvice(const Advice& advice, const Adviser& adviser, size_t rows);

// The text has the `rows` moves that cost most. A review that was interrupted is `partial`.
Presentation PresentReview(const RecordedGame& game, std::vector<ReviewedMove> moves, const Adviser& adviser,
                           size_t rows, bool partial);

}  // namespace carcsim
