// BRIDGE-1 to BRIDGE-3.
#pragma once

#include "engine/game/fwd.h"

namespace carcsim::bridges {

struct Pieces {
  PerSeat<uint8_t> left;
};

struct Bridge {
  SiteId site = kNoSite;
  Side end = kNorth;  // kNorth or kEast.
};

// The number of bridges, and of castles, that each player starts with.
constexpr int PiecesEach(int players) { return players >= 5 ? 2 : 3; }

void SetUp(State& state);
bool MayBuild(const State& state);

// The placements that are not in `plain`, and fit with one bridge.
void FindBridgedFits(const State& state, const TileType& type, const Fits& plain, Fits& bridged);
// The bridge that a legal placement needs, if any.
Bridge Needed(const State& state, const TileType& type, SiteId site, Rotation rotation);

void OfferBridges(const State& state, Decision& decision);
void OfferBridgeStep(State& state, Decision& decision);
void Build(State& state, Bridge bridge);

}  // namespace carcsim::bridges
