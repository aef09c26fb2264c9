#include "engine/bots/heuristic/heuristic.h"

#include "engine/bots/heuristic/choices.h"
#include "engine/bots/heuristic/placing.h"
#include "engine/game/scoring.h"

namespace carcsim::heuristic {
namespace {

// The cities that a field may yet have take long to find, and matter most where a farmer may be placed.
bool NeedsThoroughSurvey(const Decision& decision) {
  return decision.step == Step::kPlace || decision.step == Step::kAction || decision.step == Step::kPhantom;
}

}  // namespace

Rated Heuristic::Best(const State& state, const Decision& decision) {
  survey_.Begin(state, decision.seat, NeedsThoroughSurvey(decision));
  const Claims claims(survey_);
  Rated best = {{}, INT_MIN};
  if (!decision.options.empty()) {
    Choices choices(survey_, claims, decision.step);
    if (decision.MayDecline()) best.value = 0;
    for (const Action option : decision.options) {
      if (const int value = choices.Value(option); value > best.value) best = {option, value};
    }
  }
  if (decision.ask != Ask::kPlacement) return best;
  const Rated placement = BestPlacement(survey_, claims, decision.placements);
  return placement.value > best.value ? placement : best;
}

void Heuristic::RateAll(const State& state, const Decision& decision, std::vector<Rated>& rated) {
  survey_.Begin(state, decision.seat, NeedsThoroughSurvey(decision));
  const Claims claims(survey_);
  rated.clear();
  if (decision.ask == Ask::kPlacement) RatePlacements(survey_, claims, decision.placements, rated);
  Choices choices(survey_, claims, decision.step);
  for (const Action option : decision.options) rated.push_back({option, choices.Value(option)});
}

int Heuristic::Evaluate(const State& state, Seat seat) {
  survey_.Begin(state, seat, true);
  const Judge& judge = survey_.judge();
  const PerSeat<int32_t> scores = state.over ? state.scores : ScoresWithTokens(state);
  int value = 0;
  for (const Seat other : state.AllSeats()) value += judge.WeightOf(other) * scores[other];
  if (state.over) return value;

  const Board& board = state.board;
  // A city's worth includes its part in the fields', which those count too.
  const auto add = [&](FeatureId id) {
    const FeatureNote& note = survey_.Of(id);
    value += note.appraisal.worth;
    if (!board[id].Is(FeatureKind::kCity)) return;
    value -= Scale(note.field_stake, judge.Prospect(board[id], note.appraisal.chance));
  };
  ForEachFeatureUnder(state, state.figures.on_board, [&](const Feature& feature) { add(board.IdOf(feature)); });
  survey_.WriteBriefs();
  for (const FeatureId line : survey_.layout().lines()) {
    if (!board[line].Occupied()) add(line);
  }
  for (Slot slot = 0; slot < board.frontier().size; ++slot) {
    if (survey_.MayHoldThreats(slot)) value += survey_.Threats(slot, NeedsAt(board.frontier(), slot));
  }
  for (const Seat other : state.AllSeats()) value += judge.OfHand(other);
  return value;
}

}  // namespace carcsim::heuristic
