// What the pages of `odds` and `advise` have in common.
#pragma once

#include <string>

#include "engine/records/replay.h"
#include "platform/json/json.h"
#include "report/board/sheet.h"
#include "report/html/page.h"

namespace carcsim {

class Ruleset;

inline constexpr const char* kExactProvenance = "These figures are exact: nothing was simulated.";

// With the setting, notices and provenance, and the position as a file.
Page PageOfPosition(std::string kind, const Json& answer, const Replay& position);
// For chances that were counted.
void AddCaveats(Page& page, const Json& answer);
// "Played out by heuristic. ..."
std::string PlayoutNote(const Json& answer);

// "p1 wins with 80 points, 3 ahead of the next."
std::string StandingSentence(const Replay& game);

// From an array of chances by seat, with its twin of fractions.
std::string ChanceText(const Json& object, const std::string& key, size_t seat, int decimals = 1);
// "79% for p1, 74% for p2", or "50% for each player", from the `chance` of the object.
std::string SeatChancesText(const Json& object, int decimals);
// From [{id, count}].
Html PileOfTiles(const Json& tiles, const Ruleset& rules, Sheet& sheet);
// From {"player": "p2"}.
size_t SeatAt(const Json& object, const std::string& key, const Replay& position);

}  // namespace carcsim
