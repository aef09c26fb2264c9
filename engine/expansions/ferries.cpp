#include "engine/expansions/ferries.h"

#include "engine/game/figures.h"

namespace carcsim::ferries {
namespace {

// Adds each pair of the lake's landings but the one that is joined now.
void OfferPairs(const Board& board, Decision& decision, Verb verb, const Site& lake) {
  const TileType& type = board.TypeOf(lake);
  for (int first = type.city_count; first < type.line_count; ++first) {
    for (int second = first + 1; second < type.line_count; ++second) {
      const SegmentId a = lake.SegmentAt(first), b = lake.SegmentAt(second);
      if (board.LinkOf(a) != b) decision.Add(AtSegment(verb, a, Index(b)));
    }
  }
}

int FerryAt(const State& state, SiteId lake) {
  int index = 0;
  while (state.board[state.ferries.placed[index].a].site != lake) ++index;
  return index;
}

// Whether any road that comes to the tile may lead to a lake.
bool MeetsLakeRoad(const Board& board, const Site& site) {
  const auto meets = [&](Side side) { return board.FeatureOf(site.Across(PortAt(side, kMiddle))).Has(Trait::kLake); };
  return meets(kNorth) | meets(kEast) | meets(kSouth) | meets(kWest) | site.flags.Has(SiteFlag::kLinked);
}

// The first ferries along T's roads, by their index.
uint32_t FerriesReached(const State& state) {
  const Board& board = state.board;
  FixedList<SegmentId, kMaxSegments> reached;
  board.ForEachSegmentOn(state.TileSite(), [&](SegmentId segment) {
    if (board.FeatureOf(segment).Has(Trait::kLake)) reached.push_back(segment);
  });
  uint32_t ferries = 0;
  for (int i = 0; i < reached.size(); ++i) {
    const SegmentId segment = reached[i];
    const SiteId site = board[segment].site;
    if (site != state.part.site && board.ShapeOf(segment).facts.traits.Has(Trait::kLake)) {
      if (board.LinkOf(segment) != kNoSegment) ferries |= 1U << FerryAt(state, site);
      continue;
    }
    board.ForEachJoined(segment, [&](SegmentId next) { reached.Insert(next); });
  }
  return ferries;
}

// A road that gains or loses a ferry is judged afresh at 5.4.
void Reopen(State& state, Ferry ferry) {
  for (const SegmentId landing : {ferry.a, ferry.b}) {
    state.board.FeatureOf(landing).traits.Remove(Trait::kClosed);
    state.touched.Insert(landing);
  }
}

}  // namespace

void OfferFerry(State& state, Decision& decision) {
  OfferPairs(state.board, decision, Verb::kFerry, state.TileSite());
  decision.Require(state.player);
}

void PlaceFerry(State& state, Action action) {
  const Ferry ferry = FerryOf(action);
  state.Count(Event::kFerryPlaced);
  state.ferries.placed.push_back(ferry);
  state.board.Link(ferry.a, ferry.b);
  mage_witch::CheckMeeting(state);
  russian_promos::NoteChange(state);
}

void OfferMoves(State& state, Decision& decision) {
  if (!MeetsLakeRoad(state.board, state.TileSite())) return;
  for (const int index : Bits(FerriesReached(state) & ~state.part.moved_ferries)) {
    OfferPairs(state.board, decision, Verb::kFerryMove, state.board.SiteOf(state.ferries.placed[index].a));
  }
  decision.Allow(state.player);
}

void MoveFerry(State& state, Action action) {
  if (action.verb == Verb::kPass) return;
  Board& board = state.board;
  const int index = FerryAt(state, board[action.segment].site);
  const Ferry before = state.ferries.placed[index], after = FerryOf(action);
  const FigureSet figures = board.FeatureOf(before.a).figures;
  const auto is_closed = [&](SegmentId landing) { return board.FeatureOf(landing).Has(Trait::kClosed); };
  const bool reopens = is_closed(before.a) || is_closed(after.a) || is_closed(after.b);
  board.Unlink(before.a);
  for (const Figure figure : figures) board.FeatureOf(state.figures.At(figure)).figures |= FigureSet(figure);
  board.Link(after.a, after.b);
  Reopen(state, before);
  Reopen(state, after);
  state.ferries.placed[index] = after;
  state.part.moved_ferries |= 1 << index;
  state.Count(Event::kFerryMoved);
  ReturnLoneHelpers(state, figures & state.kinds.Helpers());
  mage_witch::MarkFeatures(state);
  mage_witch::CheckMeeting(state);
  russian_promos::NoteChange(state);
  if (reopens) king_robber::RecountRoads(state);
  state.Schedule(Step::kMoveFerries);
}

}  // namespace carcsim::ferries
