// A kind of tile in words.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/tiles/tile_type.h"

namespace carcsim {

// For N, E, S and W at rotation 0: F field, R road, C city, I river, A abbey, X a seam inside a start block.
std::string EdgeLetters(const TileType& tile);

// What it shows besides its cities, roads and fields: "pennant", "inn", "volcano" ...
std::vector<std::string_view> SymbolNames(const TileType& tile);

}  // namespace carcsim
