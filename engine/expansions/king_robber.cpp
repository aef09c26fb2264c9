#include "engine/expansions/king_robber.h"

#include "engine/game/scoring.h"

namespace carcsim::king_robber {

void NoteRecords(State& state) {
  for (const Completion& completion : state.completed) {
    const Feature& feature = state.board[completion.feature];
    if (!feature.IsLine()) continue;
    const bool city = feature.Is(FeatureKind::kCity);
    state.king_robber.roads += !city;
    Title& title = city ? state.king_robber.king : state.king_robber.baron;
    if (feature.Tiles() <= title.record) continue;
    state.Count(city ? Event::kKingTaken : Event::kRobberBaronTaken, title.holder != state.player);
    title = {int8_t(state.player), int16_t(feature.Tiles())};
  }
}

void RecountRoads(State& state) {
  if (!state.Has(Expansion::kKingRobber)) return;
  Pieces& pieces = state.king_robber;
  pieces.baron.record = 0;
  const Board& board = state.board;
  FixedList<SegmentId, kMaxSegments> roads;
  board.ForEachSegmentOnBoard([&](SegmentId segment) {
    const Feature& road = board[static_cast<FeatureId>(segment)];
    const bool names_it = Index(board.FeatureIdOf(segment)) == Index(segment);
    roads.PushIf(names_it & road.Is(FeatureKind::kRoad) & road.Has(Trait::kClosed), segment);
  });
  pieces.roads = roads.size();
  for (const SegmentId segment : roads) {
    const Feature& road = board.FeatureOf(segment);
    if (!road.Has(Trait::kClosedAtSetUp)) pieces.baron.record = std::max<int>(pieces.baron.record, road.Tiles());
  }
}

void ScoreAtEnd(const State& state, FinalScores& scores) {
  const Pieces& pieces = state.king_robber;
  const int ignored = state.Has(Variant::kKingIgnoresCastles) ? state.castles.built.size() : 0;
  if (pieces.king.holder != kNobody) scores.Add(pieces.king.holder, state.cities.count - ignored, PointSource::kKing);
  if (pieces.baron.holder != kNobody) scores.Add(pieces.baron.holder, pieces.roads, PointSource::kRobberBaron);
}

}  // namespace carcsim::king_robber
