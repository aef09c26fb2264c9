// All that a tile's picture needs at rotation 0: its land, its symbols, and where figures stand.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "report/board/tile_shape.h"

namespace carcsim {

// One of assets/symbols.svg, by its id.
struct Symbol {
  std::string name;
  Point at;
  double size;
  double degrees = 0;
  bool turns_with_tile = false;  // Else it stays upright.
};

struct TileArt {
  explicit TileArt(const TileType& type);

  TileShape shape;
  std::vector<Symbol> symbols;
  std::array<Point, kMaxSegmentsOnTile> stands;  // By segment.
};

}  // namespace carcsim
