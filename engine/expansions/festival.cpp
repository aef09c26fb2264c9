#include "engine/expansions/festival.h"

#include "engine/game/figures.h"

namespace carcsim::festival {

void OfferReturns(const State& state, Decision& decision) {
  const bool any_figure = state.Has(Variant::kFestivalReturnsFigure);
  OfferFigures(state, decision, Verb::kFestival,
               any_figure ? state.figures.on_board.Of(state.player) : state.FollowersOnBoard(state.player));
}

void ReturnFigure(State& state, Figure figure) {
  state.Count(Event::kFestival);
  Return(state, figure);
}

}  // namespace carcsim::festival
