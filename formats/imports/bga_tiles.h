// Board Game Arena's numbers for the base tiles and the spots on them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/tiles/geometry.h"

namespace carcsim::bga {

struct Tile {
  std::string_view id;
  int last_number;         // The copies are numbered on from the type before.
  std::string_view spots;  // By `pos`, from 1, as the tile lies at `ori` 1. A dash is a number that is not used.
  Rotation offset = 0;     // Our rotation at `ori` 1.
};

// By `type`, from 1.
std::span<const Tile> Tiles();
// `number` is from 1 to the last tile's last number.
const Tile& TileNumbered(int number);
// A spot as records write it, on a tile that is turned from `ori` 1.
std::optional<std::string> SpotAt(const Tile& tile, int pos, Rotation turns);

}  // namespace carcsim::bga
