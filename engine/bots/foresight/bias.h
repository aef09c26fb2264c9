// How a bot's strategy rules reach `heuristic` and `search`: as amounts added to their own values.
#pragma once

#include <array>

#include "engine/game/action.h"
#include "engine/game/fwd.h"

namespace carcsim {

// Biases are in 1/256 of a point. These two outweigh any number of the next smaller kind.
inline constexpr int kPreferBias = 1 << 18, kForbidBias = -(1 << 24);

// For a follower on each segment of the tile in hand, and last on its bridge.
using ClaimBias = std::array<int, kMaxSegmentsOnTile + 1>;

struct PlacementBias {
  int own = 0;
  ClaimBias claims{};
};

class Bias {
 public:
  virtual ~Bias() = default;
  virtual PlacementBias OfPlacement(const State& state, Action placement) = 0;
  virtual int OfOption(const State& state, Action option) = 0;
  // The most that is added to a placement, together with its follower if that adds any.
  virtual int MostAddedTo(const State& state, Action placement) = 0;
  // No placement of the tile in hand gets more than this. `enough` lets it look closer: a ceiling up to that
  // ends the revision.
  virtual int Ceiling(const State& state, int enough) = 0;
};

}  // namespace carcsim
