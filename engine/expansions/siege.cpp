#include "engine/expansions/siege.h"

#include "engine/game/figures.h"

namespace carcsim::siege {

void OfferEscapes(State& state, Decision& decision) {
  const Board& board = state.board;
  const auto near_monastery = [&](SegmentId segment) {
    if (state.Has(Variant::kEscapeBySiegeTile) && !board.ShapeOf(segment).facts.Has(Trait::kBesieged)) return false;
    const Site& site = board.SiteOf(segment);
    bool found = board.TypeOf(site).HasCloister();
    for (const int number : site.monasteries) found |= board.FeatureOf(board.Monastery(number)).IsCloister();
    return found;
  };
  FigureSet knights;
  (state.figures.On(FeatureKind::kCity).Of(state.player) & kFollowers).ForEachOfOneSeat([&](Figure knight) {
    const FeatureId city = board.FeatureIdOf(state.figures.At(knight));
    if (board[city].Has(Trait::kBesieged) && board.AnySegment(city, near_monastery)) knights |= FigureSet(knight);
  });
  if (knights.Empty()) return;
  OfferFigures(state, decision, Verb::kEscape, knights);
  decision.Allow(state.player);
}

void Escape(State& state, Action action) {
  if (action.verb == Verb::kPass) return;
  state.Count(Event::kSiegeEscape);
  Return(state, action.figure);
}

}  // namespace carcsim::siege
