// What the pages of `odds` and `advise` have in common.
#pragma once

#include <span>
#include <string>

#include "report/board/sheet.h"
#include "report/html/page.h"
#include "studies/results.h"

namespace carcsim {

inline constexpr const char* kExactProvenance = "These figures are exact: nothing was simulated.";

// With the setting, notices and provenance, and the position as a file.
Page PageOfPosition(std::string kind, const RecordedPosition& position, const StudyTotals& totals = {});
// For chances that were counted.
void AddCaveats(Page& page, const TilesLeft& left);
// "Played out by heuristic. ...", or nothing without a job.
std::string PlayoutNote(const std::optional<v1::Job>& job);

// "p1 wins with 80 points, 3 ahead of the next."
std::string StandingSentence(const Replay& game);

// "79% for p1, 74% for p2", or "50% for each player".
std::string SeatChancesText(std::span<const Chance> by_seat, int decimals);
// Those of `kinds` that are left, with their counts.
Html PileOfTiles(const TilesLeft& left, const KindSet& kinds, const Ruleset& rules, Sheet& sheet);

}  // namespace carcsim
