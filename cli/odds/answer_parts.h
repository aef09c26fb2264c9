// What the answers of `odds` and `advise` have in common.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/odds/tiles_left.h"
#include "carcsim/v1/job.pb.h"
#include "engine/records/recorded_position.h"
#include "platform/json/json.h"

namespace carcsim {

// The rules, the tiles played and left, the scores and the tie rule.
std::string PositionHeading(const State& state);

// `rules`, `ties`, `tiles_left`, `in_hand` and `next_draw`.
void PutPile(Json& answer, const Ruleset& rules, const TilesLeft& left);
// `rules` and `ties`.
void PutRules(Json& answer, const RulesConfig& rules);
// Those of PutPile, with `position`, `turn`, `scores` and `finished`.
void PutPosition(Json& answer, const RecordedPosition& position);

// A line on what counting assumes, and one on what breaks that. `can_simulate` adds a pointer to `--simulate`.
std::string CountingText(const TilesLeft& left, bool can_simulate);
Json CaveatsJson(const TilesLeft& left);

// "54.5%". Only what is certain or impossible is shown as 100% or 0%.
std::string PercentText(const Chance& chance, int decimals = 1);
// Sets `key` and `key`_exact, to arrays.
void PutChances(Json& object, const std::string& key, std::span<const Chance> chances);

// The kinds among `kinds` that are in the pile, as [{id, count}], and as "2 B, D" with at most `most` names.
Json TileCountsJson(const Ruleset& rules, const TilesLeft& left, const KindSet& kinds);
std::string TileCountsText(const Ruleset& rules, const TilesLeft& left, const KindSet& kinds, size_t most);

// "heuristic", or "search for p1, greedy for p2".
std::string PlayoutBotsText(const v1::Job& job);

}  // namespace carcsim
