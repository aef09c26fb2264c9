#include "engine/expansions/king_robber.h"

#include "engine/game/scoring.h"

namespace carcsim::king_robber {

int KingsCities(const State& state) {
  return state.cities.count - (state.Has(Variant::kKingIgnoresCastles) ? state.castles.built.size() : 0);
}

bool AreInPlay(const State& state) { return state.parts.HasAny({Part::kKing, Part::kRobberBaron}); }

void NoteRecords(State& state) {
  Pieces& pieces = state.king_robber;
  const int8_t old_king = pieces.king.holder, old_baron = pieces.baron.holder;
  int cities = 0, roads = 0;
  for (const Completion& completion : state.completed) {
    const Feature& feature = state.board[completion.feature];
    const bool city = feature.Is(FeatureKind::kCity);
    if (!feature.IsLine() || !state.Has(city ? Part::kKing : Part::kRobberBaron)) continue;
    ++(city ? cities : roads);
    Title& title = city ? pieces.king : pieces.baron;
    const bool changes_hands = title.holder != state.player;
    if (title.Contest(state.player, feature.Tiles())) {
      state.Count(city ? Event::kKingTaken : Event::kRobberBaronTaken, changes_hands);
    }
  }
  pieces.roads += roads;
  if (!state.Has(Variant::kTitlesContinuous)) return;
  if (old_king != kNobody) Award(state, old_king, cities, PointSource::kKing);
  if (old_baron != kNobody) Award(state, old_baron, roads, PointSource::kRobberBaron);
  if (state.Has(Part::kMessages)) state.Schedule(Step::kCatapult);  // MSG-3: 6.2 ends with a check.
}

void RecountRoads(State& state) {
  if (!state.Has(Part::kRobberBaron)) return;
  Pieces& pieces = state.king_robber;
  pieces.baron.record = 0;
  const Board& board = state.board;
  FixedList<FeatureId, kMaxSegments> roads;
  {
    decltype(roads)::Appender list(roads);
    board.ForEachSegmentOnBoard([&](SegmentId segment) {
      // Most segments name no feature, and what lies under their number is best left out of the cache.
      const auto id = static_cast<FeatureId>(Index(segment) * (Index(board.FeatureIdOf(segment)) == Index(segment)));
      list.PushIf(board[id].Is(FeatureKind::kRoad) & board[id].Has(Trait::kClosed), id);
    });
  }
  pieces.roads = roads.size();
  for (const FeatureId id : roads) {
    if (!board[id].Has(Trait::kClosedAtSetUp))
      pieces.baron.record = std::max<int>(pieces.baron.record, board[id].Tiles());
  }
}

int PointsAtEnd(const State& state, int count) {
  constexpr int kFixed = 10, kForOne = 15, kForBoth = 40;
  if (state.Has(Variant::kTitles15Or40)) {
    return state.king_robber.king.holder == state.king_robber.baron.holder ? kForBoth / 2 : kForOne;
  }
  return state.Has(Variant::kTitlesContinuous) ? 0 : state.Has(Variant::kTitles10) ? kFixed : count;
}

void ScoreAtEnd(const State& state, FinalScores& scores) {
  const Pieces& pieces = state.king_robber;
  const auto pay = [&](Title title, int count, PointSource source) {
    if (title.holder != kNobody) scores.Add(title.holder, PointsAtEnd(state, count), source);
  };
  pay(pieces.king, KingsCities(state), PointSource::kKing);
  pay(pieces.baron, pieces.roads, PointSource::kRobberBaron);
}

}  // namespace carcsim::king_robber
