#include "engine/expansions/castles.h"

#include <algorithm>

#include "engine/game/figures.h"
#include "engine/game/values.h"

namespace carcsim::castles {
namespace {

bool CanBecomeCastle(const Board& board, FeatureId id) {
  const Feature& city = board[id];
  const auto is_no_cap = [&](SegmentId segment) { return !board.ShapeOf(segment).marks.Has(SegmentMark::kCastleHalf); };
  return city.Is(FeatureKind::kCity) && city.segments == 2 && city.Followers().Count() == 1 &&
         !board.AnySegment(id, is_no_cap);
}

// Fields know a city by its number alone; this part's cities took the last numbers, in the order of its list.
void CountAsCastle(State& state, FeatureId city) {
  int number = state.cities.count;
  for (auto done = std::ranges::find(state.completed, city, &Completion::feature); done != state.completed.end();
       ++done) {
    number -= state.board[done->feature].Is(FeatureKind::kCity) || state.board[done->feature].Is(FeatureKind::kCastle);
  }
  state.cities.castles.Add(number);
  state.cities.besieged.Remove(number);
}

}  // namespace

bool LiesInFief(const Board& board, FeatureId feature, const Castle& castle) {
  return board.AnySegment(feature, [&](SegmentId segment) { return castle.FiefHas(board.SiteOf(segment).cell); });
}

bool IsTrigger(const State& state, SeatSet owners) { return !owners.Empty() || state.Has(Variant::kCastleTriggerAny); }

void SetUp(State& state) { state.castles.left.fill(bridges::PiecesEach(state.players)); }

Castle Plan(const Board& board, FeatureId city) {
  const SegmentId half = static_cast<SegmentId>(city);
  const Cell a = board.SiteOf(half).cell, b = board.SiteOf(board[half].next).cell;
  const Cell flank = a.x == b.x ? kTowards[kEast] : kTowards[kSouth];
  return {city, Cell{std::min(a.x, b.x), std::min(a.y, b.y)} - flank,
          Cell{std::max(a.x, b.x), std::max(a.y, b.y)} + flank};
}

void OfferCastles(State& state, Decision& decision) {
  const bool asked = state.GoRound(state.player, [&](Seat seat) {
    for (int index = 0; index < state.Tile().city_count && state.castles.left[seat] > 0; ++index) {
      const SegmentId half = state.TileSite().SegmentAt(index);
      const FeatureId city = state.board.FeatureIdOf(half);
      const bool is_theirs = state.board[city].Complete() && state.board[city].figures.Of(seat).Any();
      if (is_theirs && CanBecomeCastle(state.board, city)) decision.Add(AtSegment(Verb::kCastle, half));
    }
    return decision.Allow(seat);
  });
  if (asked) return;
  for (int index = state.completed.size() - 1; index >= 0; --index) {
    if (state.board[state.completed[index].feature].Is(FeatureKind::kCastle)) state.completed.Erase(index);
  }
}

void Build(State& state, Action action) {
  state.Schedule(Step::kCastles);
  if (action.verb == Verb::kPass) {
    ++state.asked;
    return;
  }
  const FeatureId id = state.board.FeatureIdOf(action.segment);
  CountAsCastle(state, id);
  Feature& castle = state.board[id];
  castle.kind = FeatureKind::kCastle;
  state.figures.by_feature[Index(FeatureKind::kCity)] -= castle.figures;
  state.figures.by_feature[Index(FeatureKind::kCastle)] |= castle.figures;
  --state.castles.left[state.decider];
  state.castles.built.push_back(Plan(state.board, id));
  state.Count(Event::kCastleBuilt);
}

uint32_t Waiting(const State& state) {
  uint32_t waiting = 0;
  for (int i = 0; i < state.castles.settled; ++i)
    waiting |= state.board[state.castles.built[i].feature].Occupied() << i;
  return waiting;
}

FixedList<Scoring, kMaxCastles> FindScoring(const State& state, const std::array<int, kMaxCastles>& direct) {
  const auto& built = state.castles.built;
  FixedList<Scoring, kMaxCastles> found;
  uint32_t waiting = Waiting(state);
  // Each pass but the first looks at the castles that the pass before it found.
  for (int first = 0, last = 0; last == 0 || first < last; first = std::exchange(last, found.size())) {
    for (const int i : Bits(waiting)) {
      int value = last == 0 ? direct[i] : -1;
      for (const Scoring& other : std::span(found).subspan(first, last - first)) {
        if (IsTrigger(state, other.owners) && LiesInFief(state.board, built[other.castle].feature, built[i]))
          value = std::max(value, other.value);
      }
      if (value < 0) continue;
      waiting &= ~(1U << i);
      found.push_back({i, Owners(state, state.board[built[i].feature]), value});
    }
    if (found.empty()) break;
  }
  return found;
}

void AddScoredCastles(State& state) {
  std::array<int, kMaxCastles> direct;
  for (const int i : Bits(Waiting(state))) {
    direct[i] = -1;
    for (const auto [feature, owners, value] : state.completed) {
      if (IsTrigger(state, owners) && value > direct[i] && LiesInFief(state.board, feature, state.castles.built[i]))
        direct[i] = value;
    }
  }
  for (const auto [castle, owners, value] : FindScoring(state, direct)) {
    state.completed.push_back({state.castles.built[castle].feature, owners, int16_t(value)});
    state.Count(Event::kCastleScored);
  }
}

const Castle& Find(const State& state, FeatureId feature) {
  return *std::ranges::find(state.castles.built, feature, &Castle::feature);
}

}  // namespace carcsim::castles
