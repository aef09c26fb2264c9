#include "engine/expansions/king_robber.h"

#include "engine/game/scoring.h"

namespace carcsim::king_robber {

int KingsPoints(const State& state) {
  return state.cities.count - (state.Has(Variant::kKingIgnoresCastles) ? state.castles.built.size() : 0);
}

void NoteRecords(State& state) {
  for (const Completion& completion : state.completed) {
    const Feature& feature = state.board[completion.feature];
    if (!feature.IsLine()) continue;
    const bool city = feature.Is(FeatureKind::kCity);
    state.king_robber.roads += !city;
    Title& title = city ? state.king_robber.king : state.king_robber.baron;
    const bool changes_hands = title.holder != state.player;
    if (title.Contest(state.player, feature.Tiles())) {
      state.Count(city ? Event::kKingTaken : Event::kRobberBaronTaken, changes_hands);
    }
  }
}

void RecountRoads(State& state) {
  if (!state.Has(Expansion::kKingRobber)) return;
  Pieces& pieces = state.king_robber;
  pieces.baron.record = 0;
  const Board& board = state.board;
  FixedList<FeatureId, kMaxSegments> roads;
  {
    decltype(roads)::Appender list(roads);
    board.ForEachSegmentOnBoard([&](SegmentId segment) {
      const auto id = static_cast<FeatureId>(segment);
      list.PushIf((board.FeatureIdOf(segment) == id) & board[id].Is(FeatureKind::kRoad) & board[id].Has(Trait::kClosed),
                  id);
    });
  }
  pieces.roads = roads.size();
  for (const FeatureId id : roads) {
    if (!board[id].Has(Trait::kClosedAtSetUp))
      pieces.baron.record = std::max<int>(pieces.baron.record, board[id].Tiles());
  }
}

void ScoreAtEnd(const State& state, FinalScores& scores) {
  const Pieces& pieces = state.king_robber;
  if (pieces.king.holder != kNobody) scores.Add(pieces.king.holder, KingsPoints(state), PointSource::kKing);
  if (pieces.baron.holder != kNobody) scores.Add(pieces.baron.holder, pieces.roads, PointSource::kRobberBaron);
}

}  // namespace carcsim::king_robber
