// What each side of each empty cell is worth to the tile that comes to lie there, in arrays of 16-bit lanes, and the
// vector pass that turns them into an estimate for every placement. edge_writer.h fills the arrays.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/base/fixed_list.h"
#include "engine/tiles/tile_type.h"

namespace carcsim::heuristic {

// Values are in 1/32 of a point here. Costs are as in chances.h.
inline constexpr int kRoughShift = 3;
// A share, from -4 to 4, is in 1/8192; a chance in 1/32768.
inline constexpr int kShareShift = 5, kChanceShift = 7;
inline constexpr int16_t kNoEstimate = INT16_MIN;

inline constexpr int kCellsInBlock = 16;
using Lanes = std::array<int16_t, kCellsInBlock>;  // One number for each cell of a block.

// What a feature that leaves the tile may be joined to in the next cell. All four are times the chance of that.
struct ContestLanes {
  Lanes my_gain, my_loss;  // If it brings a follower of this player's there; of a rival's.
  Lanes mine, rivals;      // Whether a feature there is led by this player; by a rival.
};

// An occupied field that meets half of a side.
struct FarmLanes {
  Lanes my_gain, my_loss;  // If a follower of this player's joins it; of a rival's.
};

// What always counts on a side.
struct SideLanes {
  // By Edge: what showing it to the next cell does to the features that wait there.
  std::array<Lanes, 3> narrowing;
  // Of the road or city that meets it: its points if finished, what it adds to the open ends of the segment that meets
  // it, and what completing it brings besides.
  Lanes high, ends, finish_bonus;
  std::array<FarmLanes, 2> farms;              // Left and right. A field along the whole side is in the left.
  std::array<ContestLanes, 3> field_contests;  // For a field on the tile's left half, right half, and whole side.
};
inline constexpr int kWholeSide = 2;

// What counts on a side for the roads and cities that the tile leaves open.
struct OpenLineLanes {
  // By FeatureKind: the cost of the other open cells of the line that meets this side. If there is no tile there, that
  // of the next cell.
  std::array<Lanes, 2> cost;
  std::array<ContestLanes, 2> contests;

  // The line that meets it.
  Lanes low;          // Its points if unfinished.
  Lanes by_chance;    // What else its chance of being finished is worth: to farmers, and to followers that return.
  Lanes lead;         // This player's strength in it, less that of the strongest rival.
  Lanes rival_share;  // The weight of those rivals; below 0 if there are any.
  Lanes presence;     // The share of its points that its followers have, majority or not.
  Lanes away;         // What they cost if they never return.
};

// What cities, and room to grow, are worth to the field that meets half of a side.
struct CityLanes {
  Lanes stake;   // If it is occupied: what one more city brings,
  Lanes growth;  // and one more open half-edge.
  Lanes open;    // Its open half-edges.
  Lanes claim;   // If it is free: what it is worth with a farmer of this player's,
  Lanes gift;    // and what it adds to the occupied field that faces the same cell.
};

struct alignas(64) CellBlock {
  Lanes fits;                           // A bit for each rotation, and above them for each that needs a bridge.
  Lanes met, occupied;                  // Sets of ports: those with a segment across; with an occupied one;
  Lanes led_by_me, led_by_rival;        // and with a field that this player leads, or a rival.
  Lanes gain;                           // Whatever the rotation.
  Lanes figure;                         // The best of the figures that do not depend on it, less `without_figure`.
  Lanes follower_returns;               // Not 0 if one comes back from a monastery.
  std::array<Lanes, kRotations> joins;  // The gain from the occupied fields that each rotation joins.
  std::array<SideLanes, 4> sides;

  std::array<OpenLineLanes, 4> open_lines;         // Defined if `weighs_open_lines`.
  std::array<std::array<CityLanes, 2>, 4> cities;  // By side and half. Defined if TileValues::weighs_cities.
  Lanes danger, bonus;  // As in ActionOutlook; the first is a chance. Defined if TileValues::has_outlook.
  bool weighs_open_lines;
};

// The tile in hand and the player's terms, in the same units.
struct TileValues {
  struct Kind {
    int16_t points, growth, spread;  // As in KindTerms: a share, and two values.
    int16_t exposure, free_share;    // Shares; the first for each open end.
    int16_t claim_share;             // Of a new follower, before its exposure.
    int16_t claim_cost, claim_back;  // If it never returns; how much less if the line is finished.
    bool may_claim;
  };
  struct Line {
    FeatureKind kind;
    int16_t low, high, ends, cost;
  };
  struct Field {
    LocalSet cities;
    int16_t claim;  // Of the segment by itself.
  };

  const TileType* type;
  std::array<Kind, 2> kinds;  // For cities and roads.
  std::array<Line, kMaxLinesOnTile> lines;
  std::array<Field, kMaxSegmentsOnTile> fields;  // By the segment's index.
  int16_t crowding;                              // A cost, in quarters, for the square of a line's open ends.
  int16_t unowned_chance, own_chance;            // What remains of a line's chance if it is free; if it is claimed.
  int16_t field_prospects, rival_weight, rival_join, new_approach, claim_approach;  // Shares.
  int16_t city_to_farmer;  // What a finished city adds to a claimed field.
  int16_t edge_to_farmer;  // The same for an open half-edge,
  int16_t field_reach;     // up to so many.
  int16_t farmer_cost;
  bool may_farm;
  bool weighs_cities, has_outlook;
  int16_t rebate;  // How much less a new follower costs if another returns in this part.
  int16_t without_figure, bridge_cost;
};

// For each rotation, the estimate in each cell of a block, or kNoEstimate.
struct alignas(64) BlockEstimates : std::array<Lanes, kRotations> {};

// Uses the best vector instructions that the processor has. All give the same numbers.
void EstimatePlacements(const TileValues& tile, std::span<const CellBlock> blocks, BlockEstimates* estimates);

// Sets `count` arrays, from `first` on, to 0. At these sizes memset takes twice as long.
void ClearLanes(Lanes* first, size_t count);

// The first of the highest, as an index into all their lanes.
int FindHighest(std::span<const BlockEstimates> estimates);

}  // namespace carcsim::heuristic
