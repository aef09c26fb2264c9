#include "engine/expansions/wind_roses.h"

#include "engine/game/state.h"

namespace carcsim::wind_roses {

void SetUp(State& state) {
  for (const SiteId site : state.board.tiles()) {
    if (state.board.TypeOf(state.board[site]).Has(Mark::kCentreRose)) state.wind_roses.centre = site;
  }
}

bool IsInItsQuadrant(const State& state, const TileType& type, Cell cell) {
  if (!type.Has(Mark::kQuarterRose)) return false;
  const Site& centre = state.board[state.wind_roses.centre];
  const Cell offset = cell - centre.cell, quadrant = Turned(type.direction, centre.rotation);
  return offset.x * quadrant.x >= 0 && offset.y * quadrant.y >= 0;
}

void NoteRose(State& state, Decision& /*decision*/) {
  if (state.Tile().Has(Mark::kBlueRose)) {
    state.Count(Event::kBlueRosePlaced);
    state.wind_roses.centre = state.part.site;
  }
  if (state.Has(Variant::kJczTurnOrder)) PayQuarterRose(state);
}

void PayQuarterRose(State& state) {
  if (!IsInItsQuadrant(state, state.Tile(), state.TileSite().cell)) return;
  state.Count(Event::kWindRosePaid);
  Award(state, state.player, kRosePoints, PointSource::kWindRoses);
}

}  // namespace carcsim::wind_roses
