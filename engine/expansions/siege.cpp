#include "engine/expansions/siege.h"

#include "engine/game/figures.h"

namespace carcsim::siege {

void OfferEscapes(State& state, Decision& decision) {
  const Board& board = state.board;
  const auto near_monastery = [&](SegmentId segment) {
    const Site& site = board.SiteOf(segment);
    return !site.monasteries.Empty() || board.TypeOf(site).Has(Mark::kMonastery);
  };
  FigureSet knights;
  for (const Figure knight : state.figures.On(FeatureKind::kCity).Of(state.player) & kFollowers) {
    const FeatureId city = board.FeatureIdOf(state.figures.At(knight));
    if (board[city].Has(Trait::kBesieged) && board.AnySegment(city, near_monastery)) knights |= FigureSet(knight);
  }
  OfferFigures(state, decision, Verb::kEscape, knights);
  decision.Allow(state.player);
}

void Escape(State& state, Action action) {
  if (action.verb == Verb::kPass) return;
  state.Count(Event::kSiegeEscape);
  Return(state, action.figure);
}

}  // namespace carcsim::siege
