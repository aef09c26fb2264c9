// HOUSE-1 and HOUSE-2.
#pragma once

#include "engine/game/fwd.h"

namespace carcsim::little_buildings {

enum class Building : uint8_t { kShed, kHouse, kTower };
inline constexpr int kBuildingKinds = 3;

struct Pieces {
  PerSeat<std::array<uint8_t, kBuildingKinds>> left;
  std::array<uint32_t, kBuildingKinds> built;  // Their bits in Feature::buildings.
  uint8_t built_count;
};

constexpr int OfEachKind(int players) { return players <= 2 ? 3 : players == 3 ? 2 : 1; }

void SetUp(State& state);
void OfferBuildings(const State& state, Decision& decision);
void Build(State& state, Building building);
int WorthOf(const State& state, Building building);
int Bonus(const State& state, uint32_t buildings);

}  // namespace carcsim::little_buildings
