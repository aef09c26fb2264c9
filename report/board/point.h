// Places in a picture. A tile is 100 wide, and y grows downwards.
#pragma once

#include <cmath>
#include <vector>

#include "engine/tiles/geometry.h"

namespace carcsim {

inline constexpr int kTileWidth = 100;

struct Point {
  double x = 0, y = 0;

  constexpr Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  constexpr Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  constexpr Point operator*(double factor) const { return {x * factor, y * factor}; }
  double Length() const { return std::sqrt(x * x + y * y); }
  double Degrees() const { return std::atan2(y, x) * 180 / M_PI; }  // Clockwise from east.
};

using Trail = std::vector<Point>;

inline constexpr Point kTileCentre = {50, 50};

// About the tile's centre.
constexpr Point Turned(Point point, Rotation rotation) {
  for (int turn = 0; turn < (rotation & 3); ++turn) point = {kTileWidth - point.y, point.x};
  return point;
}
// From the middle of a side towards the centre.
constexpr Point Inside(Side side, double depth) { return Turned(Point{50, depth}, side); }
constexpr Point CornerOf(Cell cell) { return Point{double(cell.x), double(cell.y)} * kTileWidth; }

}  // namespace carcsim
