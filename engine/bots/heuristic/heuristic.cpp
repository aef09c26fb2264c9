#include "engine/bots/heuristic/heuristic.h"

#include "engine/bots/heuristic/choices.h"
#include "engine/bots/heuristic/placing.h"
#include "engine/game/scoring.h"

namespace carcsim::heuristic {
namespace {

// Fields are valued by the unfinished cities beside them, which takes a look at the whole frontier.
bool WeighsFields(const State& state, const Decision& decision) {
  if (decision.ask == Ask::kPlacement) return true;
  if (decision.step != Step::kAction && decision.step != Step::kPhantom) return false;
  return std::ranges::any_of(decision.options, [&](Action option) {
    return (option.verb == Verb::kDeploy || option.verb == Verb::kPortal) &&
           state.board.FeatureOf(option.segment).Is(FeatureKind::kField);
  });
}

}  // namespace

void Heuristic::Prepare(const State& state, const Decision& decision) {
  survey_.Begin(state, decision.seat);
  if (WeighsFields(state, decision)) survey_.MapFrontier();
}

Rated Heuristic::Best(const State& state, const Decision& decision) {
  Prepare(state, decision);
  const Claims claims(survey_);
  Rated best = {{}, INT_MIN};
  const auto consider = [&](Action option, int value) { best = value > best.value ? Rated{option, value} : best; };
  if (!decision.options.empty()) {
    Choices choices(survey_, claims, decision.step);
    if (decision.MayDecline()) best.value = 0;
    for (const Action option : decision.options) consider(option, choices.Value(option));
  }
  const Frontier& frontier = state.board.frontier();
  for (int word = 0; decision.ask == Ask::kPlacement && word < frontier.Words(); ++word) {
    for (const int bit : Bits(FittingSlots(decision.placements, word))) {
      const Slot slot = 64 * word + bit;
      CellTrial trial(survey_, claims, frontier.site[slot]);
      ForEachWayToLay(state, decision.placements, slot, [&](const LaidTile& tile, Rotation rotation) {
        consider(AtSite(Verb::kPlace, frontier.site[slot], rotation), trial.Value(tile));
      });
    }
  }
  return best;
}

void Heuristic::RateAll(const State& state, const Decision& decision, std::vector<Rated>& rated) {
  Prepare(state, decision);
  const Claims claims(survey_);
  rated.clear();
  for (int index = 0; decision.ask == Ask::kPlacement && index < decision.placements.Count(); ++index) {
    const Action option = decision.placements.Nth(state.board.frontier(), index);
    rated.push_back({option, CellTrial(survey_, claims, option.site).Value(TileLaidBy(state, option))});
  }
  Choices choices(survey_, claims, decision.step);
  for (const Action option : decision.options) rated.push_back({option, choices.Value(option)});
}

int Heuristic::Evaluate(const State& state, Seat seat) {
  survey_.Begin(state, seat);
  const Judge& judge = survey_.judge();
  const PerSeat<int32_t> scores = state.over ? state.scores : ScoresWithTokens(state);
  int value = 0;
  for (const Seat other : state.AllSeats()) value += judge.WeightOf(other) * scores[other];
  if (state.over) return value;

  survey_.MapFrontier();
  const Board& board = state.board;
  // A city's worth includes its part in the fields', which those count too.
  const auto add = [&](FeatureId id) {
    const FeatureNote& note = survey_.Of(id);
    value += note.appraisal.worth;
    if (!board[id].Is(FeatureKind::kCity)) return;
    value -= Scale(survey_.FieldStake(note.fields), judge.Prospect(board[id], note.appraisal.chance));
  };
  for (const FeatureId id : survey_.open_lines()) {
    if (!board[id].Occupied()) add(id);
  }
  ForEachFeatureUnder(state, state.figures.on_board, [&](const Feature& feature) {
    add(board.FeatureIdOf(state.figures.At(feature.figures.First())));
  });
  for (Slot slot = 0; slot < board.frontier().size; ++slot) {
    const Site& site = board[board.frontier().site[slot]];
    value += survey_.Threats(survey_.Of(site), NeedsOf(board, site));
  }
  for (const Seat other : state.AllSeats()) value += judge.OfHand(other);
  return value;
}

}  // namespace carcsim::heuristic
