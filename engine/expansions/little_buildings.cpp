#include "engine/expansions/little_buildings.h"

#include "engine/game/decision.h"
#include "engine/game/state.h"

namespace carcsim::little_buildings {

void SetUp(State& state) {
  for (auto& left : state.little_buildings.left) left.fill(OfEachKind(state.players));
}

void OfferBuildings(const State& state, Decision& decision) {
  for (int kind = 0; kind < kBuildingKinds; ++kind) {
    decision.options.PushIf(state.little_buildings.left[state.player][kind] > 0, Valued(Verb::kBuilding, kind));
  }
}

void Build(State& state, Building building) {
  Pieces& pieces = state.little_buildings;
  Board& board = state.board;
  Site& site = board[state.part.site];
  const uint32_t bit = 1U << pieces.built_count;
  site.building = ++pieces.built_count;
  --pieces.left[state.player][Index(building)];
  pieces.built[Index(building)] |= bit;
  board.ForEachSegmentOn(site, [&](SegmentId segment) { board.FeatureOf(segment).buildings |= bit; });
  for (const int number : site.monasteries) board.FeatureOf(board.Monastery(number)).buildings |= bit;
  state.Count(Event::kBuildingPlaced);
}

int WorthOf(const State& state, Building building) {
  return state.Has(Variant::kGradedBuildings) ? Index(building) + 1 : 1;
}

int Bonus(const State& state, uint32_t buildings) {
  if (!state.Has(Variant::kGradedBuildings)) return PopCount(buildings);
  int bonus = PopCount(buildings);
  for (int kind = 0; kind < kBuildingKinds; ++kind) {
    bonus +=
        (WorthOf(state, static_cast<Building>(kind)) - 1) * PopCount(buildings & state.little_buildings.built[kind]);
  }
  return bonus;
}

}  // namespace carcsim::little_buildings
