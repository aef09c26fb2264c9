// Reads the tile data that is compiled in: tiles.json, described in docs/tiles.md.
#pragma once

#include <string>
#include <vector>

#include "engine/rules/expansion.h"
#include "engine/tiles/tile_type.h"

namespace carcsim {

struct BoxedTile {
  TileType type;
  Expansion expansion;
  int count;
};

// The tiles of the sets `boxes`, and the abbey with a count of 0. Symbols whose set is not in `rules` are left off.
std::vector<BoxedTile> TilesOf(ExpansionSet boxes, ExpansionSet rules);

struct StartTile {
  std::string id;
  Cell cell;
  Rotation rotation;
};

// SETUP-2 and SETUP-3. A river needs its spring even when it is played as tiles only.
std::vector<StartTile> StartLayout(ExpansionSet boxes, ExpansionSet rules);

}  // namespace carcsim
