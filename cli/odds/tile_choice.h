// Tiles as people name them. Both functions throw InputError.
#pragma once

#include <string_view>
#include <vector>

#include "analysis/odds/open_cells.h"

namespace carcsim {

// Ids, letters, edge patterns in any rotation (CCxF) and features (monastery, pennant), with commas or blanks between
// them. "monastery & road" are the tiles with both.
KindSet ChooseTiles(const Ruleset& rules, std::string_view text);

struct TypedTiles {
  std::vector<int> counts;  // By kind.
  int others = 0;
};
// Ids or letters, each with a count or without: "A, 2 B, BA/RCr x3, 4xV, U2, 6 other".
TypedTiles ParseTypedTiles(const Ruleset& rules, std::string_view text);

}  // namespace carcsim
