// A kind of tile in words.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "engine/tiles/tile_type.h"

namespace carcsim {

inline constexpr std::array<std::string_view, kGoods> kSymbolOfGoods = {"wine", "grain", "cloth"};
std::string_view SymbolName(Mark mark);

// For N, E, S and W at rotation 0: F field, R road, C city, I river, A abbey, X a seam inside a start block.
std::string EdgeLetters(const TileType& tile);

// What it shows besides its cities, roads and fields: "pennant", "inn", "volcano" ...
std::vector<std::string_view> SymbolNames(const TileType& tile);

}  // namespace carcsim
