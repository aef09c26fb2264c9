// The features that a tile would form, found without placing it.
#pragma once

#include <utility>

#include "engine/game/decision.h"
#include "engine/game/placement.h"
#include "engine/game/state.h"

namespace carcsim {

// The features that face an empty cell.
class Surroundings {
 public:
  Surroundings(const Board& board, SiteId id) : id(id), site(board[id]) {
#pragma GCC unroll 16
    for (Port port = 0; port < kPorts; ++port) {
      features_[port] = (port & 3) == 3 ? kNoFeature : board.FeatureIdOf(site.Across(port));
    }
  }

  FeatureId At(Port port) const { return features_[port]; }
  FixedList<FeatureId, 8> AllAt(PortSet ports) const {
    FixedList<FeatureId, 8> features;
    for (const Port port : Bits(ports)) features.push_back(At(port));
    return features;
  }
  PortSet PortsOf(FeatureId feature) const { return WhereEqual(features_, feature); }

  const SiteId id;
  const Site& site;

 private:
  std::array<FeatureId, kPorts> features_;
};

// The tile in hand as it would lie, with the bridge that it needs there.
struct LaidTile {
  static constexpr int kBridge = kMaxSegmentsOnTile;  // The index that stands for a bridge on the tile.

  LaidTile(const TileType& type, Rotation rotation)
      : type(type), face(type.faces[rotation]), pattern(type.patterns[rotation]), lines(type.Lines()) {}

  void AddNeededBridge(const State& state, SiteId site, Rotation rotation) {
    const auto [where, end] = bridges::Needed(state, type, site, rotation);
    const PortSet both_ends = 1 << PortAt(end, kMiddle) | 1 << PortAt(Opposite(end), kMiddle);
    if (where == site) {
      bridge = both_ends;
      lines |= 1 << kBridge;
      pattern |= PatternOf(Edge::kRoad, end) | PatternOf(Edge::kRoad, Opposite(end));
    } else {
      ramp = 1 << PortAt(state.board[site].Neighbour(end) == where ? end : Opposite(end), kMiddle);
    }
  }

  bool IsAbbey() const { return face.edges[kNorth] == Edge::kAbbey; }
  PortSet PortsOf(int index) const { return index == kBridge ? bridge : face.ports_of[index]; }
  int SegmentAt(Port port) const { return (bridge >> port) & 1 ? kBridge : face.segment_at[port]; }
  const SegmentShape& ShapeOf(int index) const { return index == kBridge ? kBridgeShape : type.segments[index]; }

  const TileType& type;
  const Face& face;
  Pattern pattern;
  LocalSet lines;
  PortSet bridge = 0;  // The ends of a bridge on the tile.
  PortSet ramp = 0;    // Where a road of the tile runs onto a bridge over its neighbour.
};

// A feature as it would be.
struct Joined {
  Feature feature;    // Its tiles lack the new one.
  bool on_tile;       // False for what an abbey closes, and for the monasteries around.
  LocalSet segments;  // Of the new tile.
  PortSet ports;      // Of those segments.
  PortSet parts;      // One port for each feature that it takes in.

  int Tiles() const { return feature.TilesOfLine() + on_tile; }  // Of a road or city.
};

// The feature that holds the tile's segment `index`. Two of its segments may be joined round the outside.
inline void Join(const Board& board, const Surroundings& around, const LaidTile& tile, int index, Joined& joined) {
  Feature& feature = joined.feature = {tile.ShapeOf(index).facts};
  LocalSet segments = 1 << index;
  PortSet ports = tile.PortsOf(index), parts = 0, seen = 0;
  for (PortSet waiting = ports & around.site.ports; waiting != 0; waiting = ports & around.site.ports & ~seen) {
    const Port port = std::countr_zero(waiting);
    feature.Absorb(board[around.At(port)]);
    parts |= 1 << port;
    seen |= around.PortsOf(around.At(port));
    while ((seen & ~ports) != 0) [[unlikely]] {
      const int other = tile.SegmentAt(std::countr_zero<PortSet>(seen & ~ports));
      feature.Absorb({tile.ShapeOf(other).facts});
      segments |= 1 << other;
      ports |= tile.PortsOf(other);
    }
  }
  feature.open -= 2 * PopCount(seen);
  if ((ports & tile.ramp) != 0) [[unlikely]] {
    const SiteId under = around.site.Neighbour(SideOf(std::countr_zero(tile.ramp)));
    feature.Absorb(board.LoneBridge(under));
    // The tile under the bridge counts once, also if its only road is part of this one.
    const TileType& type = board.TypeOf(board[under]);
    feature.plain_tiles -= type.RoadCount() == 1 &&
                           (around.PortsOf(board.FeatureIdOf(board[under].SegmentAt(type.city_count))) & seen) != 0;
    feature.open -= 2;
  }
  joined.on_tile = true;
  joined.segments = segments;
  joined.ports = ports;
  joined.parts = parts;
}

// Calls visit(joined) for each feature that holds any of the tile's `segments`.
template <typename Visit>
void ForEachJoined(const Board& board, const Surroundings& around, const LaidTile& tile, LocalSet segments,
                   Visit visit) {
  for (Joined joined; segments != 0; segments &= ~joined.segments) {
    Join(board, around, tile, std::countr_zero(segments), joined);
    visit(joined);
  }
}

// The roads and cities that hold any of the tile's `lines`, or that it would close if it is an abbey.
template <typename Visit>
void ForEachJoinedLine(const Board& board, const Surroundings& around, const LaidTile& tile, LocalSet lines,
                       Visit visit) {
  PortSet closed = tile.IsAbbey() ? around.site.ports & kMiddlePorts : 0;
  Joined joined;
  for (; (lines | closed) != 0; lines &= ~joined.segments, closed &= ~joined.ports) {
    if (closed == 0) [[likely]] {
      Join(board, around, tile, std::countr_zero(lines), joined);
    } else {
      const Port port = std::countr_zero(closed);
      joined = {.feature = board[around.At(port)], .ports = around.PortsOf(around.At(port))};
      joined.parts = 1 << port;
      joined.feature.open -= PopCount(joined.ports);
    }
    visit(joined);
  }
}

// The monastery of a tile that would lie on `site`.
inline Feature NewMonastery(const Board& board, const Site& site, const TileType& type) {
  Feature monastery = {type.segments[type.MonasteryIndex()].facts};
  for (const Cell offset : kAround) {
    const Site& near = board[board.SiteAt(site.cell + offset)];
    monastery.open -= near.HasTile();
    monastery.buildings |= near.BuildingBit();
  }
  return monastery;
}

// The tile that a kPlace or kAbbey action would lay.
inline LaidTile TileLaidBy(const State& state, Action action) {
  if (action.verb == Verb::kAbbey) return {(*state.rules)[state.rules->Abbey()], 0};
  LaidTile tile(state.Tile(), action.value);
  if (!state.board.frontier().Fits(state.board[action.site].slot, tile.pattern)) {
    tile.AddNeededBridge(state, action.site, action.value);
  }
  return tile;
}

}  // namespace carcsim
