#include "engine/expansions/tower.h"

#include <cstdlib>

#include "engine/game/figures.h"

namespace carcsim::tower {
namespace {

void Release(State& state, Seat captor, Figure prisoner) {
  state.tower.prisoners[captor] -= FigureSet(prisoner);
  Return(state, prisoner);
}

}  // namespace

int PiecesEach(const State& state) {
  constexpr int kAllPieces = 30;
  constexpr std::array<int, kMaxPlayers + 1> kBoxed = {0, 10, 10, 9, 7, 6, 5};
  const bool boxed = state.Has(Variant::kBoxedTowerPieces);
  return boxed ? kBoxed[state.players] : kAllPieces / std::max(state.players, 2);
}

void SetUp(State& state) { state.tower.pieces.fill(PiecesEach(state)); }

void NoteBase(State& state) {
  state.tower.cells[state.tower.towers.size()] = state.TileSite().cell;
  state.tower.towers.push_back({state.TileSite().SegmentAt(state.Tile().IndexOf(FeatureKind::kTower)), 0});
}

void NoteTop(State& state, SegmentId top) {
  const auto& towers = state.tower.towers;
  const int index = std::ranges::find(towers, top, &Tower::top) - towers.begin();
  const TowerSet is_topped = state.board.FeatureOf(top).Occupied();
  state.tower.topped = (state.tower.topped & ~(TowerSet{1} << index)) | is_topped << index;
}

TowerSet RaisableTowers(const State& state) {
  return state.tower.pieces[state.player] == 0 ? 0
                                               : ((TowerSet{1} << state.tower.towers.size()) - 1) & ~state.tower.topped;
}

TowerSet FreeTops(const State& state) {
  TowerSet tops = state.tower.built & ~state.tower.topped;
  for (const int index : Bits(tops))
    tops ^= TowerSet{state.board.SiteOf(state.tower.towers[index].top).Closed()} << index;
  return tops;
}

void OfferPieces(const State& state, Decision& decision) {
  for (const int index : Bits(RaisableTowers(state))) {
    decision.Add(AtSite(Verb::kTower, state.board[state.tower.towers[index].top].site, index));
  }
}

void OfferTops(const State& state, Decision& decision, FigureSet followers) {
  followers = followers & state.kinds.AllowedOn(FeatureKind::kTower);
  if (followers.Empty()) return;
  for (const int index : Bits(FreeTops(state))) {
    followers.ForEachOfOneSeat(
        [&](Figure follower) { decision.Add({Verb::kDeploy, follower, state.tower.towers[index].top}); });
  }
}

void AddPiece(State& state, int tower) {
  state.Count(Event::kTowerPiece);
  --state.tower.pieces[state.player];
  ++state.tower.towers[tower].height;
  state.tower.built |= TowerSet{1} << tower;
  state.tower.raised = tower;
  state.Schedule(Step::kCapture);
}

FigureSet InRange(const State& state, Cell tower, int height) {
  const Figures& figures = state.figures;
  const FigureSet sheltered =
      figures.On(FeatureKind::kCastle) | figures.On(FeatureKind::kDistrict) | figures.On(FeatureKind::kCrown);
  FigureSet reached;
  for (const Figure follower : (figures.on_board & kFollowers) - sheltered) {
    if (Reaches(tower, height, state.SiteUnder(follower).cell)) reached |= FigureSet(follower);
  }
  return reached;
}

void OfferCaptures(State& state, Decision& decision) {
  const auto [top, height] = state.tower.towers[state.tower.raised];
  OfferFigures(state, decision, Verb::kCapture, InRange(state, state.board.SiteOf(top).cell, height));
  decision.Allow(state.player);
}

void Capture(State& state, Action action) {
  if (action.verb == Verb::kPass) return;
  state.Count(Event::kCapture);
  if (OwnerOf(action.figure) == state.player) {
    Return(state, action.figure);
    return;
  }
  TakeAway(state, action.figure);
  state.tower.prisoners[state.player] |= FigureSet(action.figure);
  state.part.picked = action.figure;
  state.Schedule(Step::kExchange);
}

void OfferExchanges(State& state, Decision& decision) {
  for (const Figure prisoner :
       state.kinds.OnePerKind(state.tower.prisoners[OwnerOf(state.part.picked)].Of(state.player))) {
    decision.Add({Verb::kExchange, prisoner});
  }
  decision.Require(state.player);
}

void Exchange(State& state, Action action) {
  state.Count(Event::kPrisonerExchange);
  Release(state, OwnerOf(state.part.picked), action.figure);
  Release(state, state.player, state.part.picked);
}

void OfferRansoms(const State& state, Decision& decision) {
  if (state.turn.ransomed || state.scores[state.player] < kRansom) return;
  FigureSet prisoners;
  for (const FigureSet held : state.tower.prisoners) prisoners |= held;
  if (prisoners.Of(state.player).Empty()) return;
  for (const Seat captor : state.AllSeats()) {
    for (const Figure prisoner : state.kinds.OnePerKind(state.tower.prisoners[captor].Of(state.player))) {
      decision.Add({.verb = Verb::kRansom, .figure = prisoner, .value = int16_t(captor)});
    }
  }
}

void Ransom(State& state, Action action) {
  state.Count(Event::kRansom);
  state.turn.ransomed = true;
  Release(state, action.value, action.figure);
  Pay(state, state.player, action.value, kRansom, PointSource::kRansom);
}

}  // namespace carcsim::tower
