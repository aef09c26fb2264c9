// The base game as a plain loop. It makes the same moves as the list in turn.cpp, with nothing for the expansions.
#pragma once

#include "engine/game/dealer.h"
#include "engine/game/deployment.h"
#include "engine/game/figures.h"
#include "engine/game/placement.h"
#include "engine/game/scoring.h"
#include "engine/game/values.h"

namespace carcsim {

inline void ScoreBaseFeature(State& state, SegmentId segment) {
  const FeatureId id = state.board.FeatureIdOf(segment);
  const Feature& feature = state.board[id];
  if (feature.Has(Trait::kClosed)) return;
  Close(state, id);
  if (!feature.Occupied()) return;
  const SeatSet owners = Owners(state, feature);
  for (const Seat seat : owners) Award(state, seat, Value(state, feature, true), SourceOf(feature));
  state.Count(Event::kFeatureShared, !HasOneBit(owners.bits()));
  ReturnAll(state, feature.figures);
}

inline void ScoreBaseTile(State& state) {
  const Board& board = state.board;
  const Site& site = state.TileSite();
  // Looks at four segments whatever the tile has, to spare a branch. Only a monastery can be complete among the others.
  const int segments = (1 << state.Tile().segment_count) - 1;
  int complete = 0;
  for (int index = 0; index < 4; ++index) {
    complete |= board.FeatureOf(site.SegmentAt(index & -((segments >> index) & 1))).Complete() << index;
  }
  for (const int index : Bits(complete & segments)) ScoreBaseFeature(state, site.SegmentAt(index));
  for (const int number : site.monasteries) {
    if (board.FeatureOf(board.Monastery(number)).Complete()) ScoreBaseFeature(state, board.Monastery(number));
  }
}

// From the start of a turn to the end of the game. `choose` answers the players' decisions.
template <typename Choose>
void PlayBaseGame(State& state, Decision& decision, Dealer& dealer, Choose choose) {
  const TileType* const types = state.rules->types().data();
  const Frontier& frontier = state.board.frontier();
  decision.placements.bridged_count = 0;
  while (state.pile.Remaining() > 0) {
    state.part.tile = state.pile.Take(dealer.DrawFrom(state.pile, Stack::kMain), types);
    state.part.site = kNoSite;
    MatchPatterns(frontier, types[Index(state.part.tile)].patterns, decision.placements.plain);
    decision.placements.plain_count = CountFits(frontier, decision.placements.plain);
    if (decision.placements.plain_count == 0) {
      state.Count(Event::kTileDiscarded);
      continue;
    }
    decision.ask = Ask::kPlacement;
    decision.step = Step::kPlace;
    decision.seat = state.player;
    decision.options.clear();
    const Action placement = choose();
    state.part.site = placement.site;
    state.board.Place(placement.site, state.part.tile, placement.value);
    state.Count(Event::kTilePlaced);

    if (const FigureSet supply = state.figures.supply.Of(state.player); supply.Any()) {
      decision.step = Step::kAction;
      state.agenda = {Step::kAction};  // For bots, which ask how far the turn has come.
      OfferSpotsOnTile(state, decision, FigureSet(supply.First()));
      const Action action = decision.Allow(state.player) ? choose() : Action{};
      if (action.verb == Verb::kDeploy) Deploy(state, action.figure, action.segment);
    }
    ScoreBaseTile(state);
    state.player = state.SeatAfter(state.player);
  }
  state.agenda = {};
  ScoreGame(state, decision);
}

}  // namespace carcsim
