// The lie of a tile's land at rotation 0, worked out from its segments alone.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/tiles/tile_type.h"
#include "report/board/point.h"

namespace carcsim {

struct TileShape {
  explicit TileShape(const TileType& type);

  struct City {
    Trail outline;
    std::vector<Trail> walls;
    Point heart;
  };
  struct Road {
    int segment;
    Trail trail;  // From an edge.
    enum class Level : uint8_t { kGround, kOverCities, kUnderground } level = Level::kGround;
    bool dead_end = false;
  };
  // What roads or a river run into at the centre.
  enum class Hub : uint8_t { kNone, kVillage, kRoundabout, kPond, kHill };
  static constexpr double kHubRadius = 17;  // Of the last two.

  // A start piece of several tiles has one picture, of which each tile shows its part.
  struct Block {
    std::string_view picture;
    Point offset;  // Of this tile in the picture.
    Point centre, half_size;
    double corner_radius;

    int Columns() const { return static_cast<int>(2 * centre.x) / kTileWidth; }
    bool Covers(Point in_tile) const;
  };

  std::vector<City> cities;  // By segment.
  std::vector<Road> roads;
  std::vector<Trail> rivers;
  std::vector<Trail> hedges;  // Between fields that nothing else parts. See TileArt.
  std::vector<Trail> field_underpasses;
  Hub hub = Hub::kNone;
  std::optional<Point> monastery;  // Unless it may stand anywhere.
  std::optional<Block> block;
};

// The point at `part` of the trail's length.
Point Along(const Trail& trail, double part);

}  // namespace carcsim
