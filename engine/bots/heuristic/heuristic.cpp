#include "engine/bots/heuristic/heuristic.h"

#include "engine/bots/foresight/ways.h"
#include "engine/bots/heuristic/choices.h"
#include "engine/bots/heuristic/trial.h"
#include "engine/game/turn.h"

namespace carcsim::heuristic {
namespace {

// The cities that a field may yet have matter most where a farmer may be placed, and the farmers beside a city where it
// may grow.
Survey::Detail DetailFor(const Decision& decision) {
  if (decision.step == Step::kPlace) return Survey::Detail::kFull;
  const bool may_claim = decision.step == Step::kAction || decision.step == Step::kPhantom;
  return may_claim ? Survey::Detail::kCitiesForFields : Survey::Detail::kNone;
}

// Whether joining some barn's field pays so well, or will, that what other fields may yet gain decides nothing.
bool BarnsDwarfFields(const State& state) {
  constexpr int kManyCities = 14, kTilesForACity = 12;
  const int to_come = state.pile.Remaining() / kTilesForACity;
  for (const Figure barn : state.figures.on_board & state.All(FigureKind::kBarn)) {
    if (state.FeatureUnder(barn).members.Count() + to_come >= kManyCities) return true;
  }
  return false;
}

bool IsWorse(const Rated& a, const Rated& b) { return a.value < b.value; }

}  // namespace

// Of the actions that do not depend on the tile, only the fairy's moves are often worth more than `other_action`.
void Heuristic::ForeseeAction(Claims& claims) {
  if (!survey_.judge().state().Has(Part::kFairy) || !terms().ForeseesAction()) return;
  Choices choices(survey_, claims, Step::kAction);
  choices.AllowPass();
  choices.RateActions(scratch_, {ActionKind::kFairy});
  claims.ExpectActionElsewhere(choices.best().value);
}

Rated Heuristic::BestPlacement(const Claims& claims, const Placements& placements) {
  const State& state = survey_.judge().state();
  Trial trial(survey_, claims, state.Tile());
  Rated best = {{}, INT_MIN};
  std::optional<int> spot;
  const auto value_exactly = [&](Action option) {
    tried_.push_back({option, trial.Value(option)});
    if (tried_.back().value <= best.value) return;
    best = tried_.back();
    spot = trial.spot();
  };
  tried_.clear();
  is_estimated_ = false;
  const int length = terms().Count(Term::kShortlist);
  // The estimates see too little of what a tile leaves open beside a barn's field, and a lone rival takes all of that.
  if (!terms().TakesShortCuts() || (state.players == 2 && BarnsDwarfFields(state))) {
    ForEachWay(state, placements, [&](Slot slot, bool /*needs_bridge*/, Rotation rotation) {
      value_exactly(AtSite(Verb::kPlace, state.board.frontier().site[slot], rotation));
    });
    return best;
  }
  shortlist_.Estimate(survey_, claims, trial.hand(), placements);
  is_estimated_ = true;
  if (length == 1) return *shortlist_.TakeBest();
  constexpr int kDoubtForEach = 30;  // By how much an estimate may fall short: a longer list asks for more care.
  constexpr int kUsualError = kOne, kLongerList = 8;
  int largest_error = 0;
  for (int tried = 0;; ++tried) {
    const std::optional<Rated> next = shortlist_.TakeBest();
    if (!next) break;
    // Where the estimates prove far off, as they do with some weights, it goes on beyond its list.
    const int doubt = (tried < length) * length * kDoubtForEach + 2 * std::max(largest_error - kUsualError, 0);
    const bool is_done = tried >= length && (largest_error <= kUsualError || tried >= kLongerList * length);
    if (tried > 0 && (is_done || next->value + doubt <= best.value)) {
      tried_.push_back(*next);
      break;
    }
    value_exactly(next->option);
    largest_error = std::max(largest_error, std::abs(tried_.back().value - next->value));
  }
  // In the base game the action has no options that the placement's value has not counted.
  if (!HasExpansions(state))
    plan_ = {state.board.StampAfter(best.option.site, state.part.tile, best.option.value), spot};
  return best;
}

int Heuristic::OfPlaying(const State& state, Action play) {
  if (!with_tile_) with_tile_ = std::make_unique_for_overwrite<WithTile>();
  auto& [copy, placing] = *with_tile_;
  copy.CopyUsed(state);
  Apply(copy, play);
  copy.agenda.Remove(Step::kWheelSector);
  Advance(copy, placing, {Step::kDraw});
  return placing.ask == Ask::kPlacement ? Best(copy, placing).value : 0;
}

Rated Heuristic::Best(const State& state, const Decision& decision) {
  if (decision.step == Step::kChooseTile) {
    Rated best = {{}, INT_MIN};
    for (const Action play : decision.options) best = std::max(best, {play, OfPlaying(state, play)}, IsWorse);
    return best;
  }
  const std::optional<Plan> plan = std::exchange(plan_, std::nullopt);
  if (plan && decision.step == Step::kAction && plan->board == state.board.stamps().tiles) {
    if (!plan->spot) return {};
    return {{Verb::kDeploy, state.FollowersInSupply(decision.seat).First(), state.TileSite().SegmentAt(*plan->spot)}};
  }
  Survey::Detail detail = DetailFor(decision);
  if (detail != Survey::Detail::kNone && terms().IsHasty() && state.players > 2 && BarnsDwarfFields(state)) {
    detail = Survey::Detail::kNone;
  }
  survey_.Begin(state, decision.seat, detail);
  Claims claims(survey_);
  if (decision.ask == Ask::kPlacement) {
    survey_.Prepare();
    ForeseeAction(claims);
    const Rated placement = BestPlacement(claims, decision.placements);
    // The only other option is to discard a tile that needs a bridge.
    return decision.options.empty() || placement.value > 0 ? placement : Rated{decision.options[0], 0};
  }
  Choices choices(survey_, claims, decision.step);
  if (decision.ask == Ask::kAction || decision.MayDecline()) choices.AllowPass();
  if (decision.ask == Ask::kAction ||
      (decision.step == Step::kAction && decision.MayDecline() && HasExpansions(state))) {
    choices.RateActions(scratch_, KindsOfAction(state));
  } else {
    choices.Rate(decision.options);
  }
  return choices.best();
}

void Heuristic::RateAll(const State& state, const Decision& decision, std::vector<Rated>& rated) {
  rated.clear();
  if (decision.step == Step::kChooseTile) {
    for (const Action play : decision.options) rated.push_back({play, OfPlaying(state, play)});
    return;
  }
  survey_.Begin(state, decision.seat, DetailFor(decision));
  survey_.Prepare();
  Claims claims(survey_);
  if (decision.ask == Ask::kPlacement) {
    ForeseeAction(claims);
    Trial trial(survey_, claims, state.Tile());
    for (int index = 0; index < decision.placements.Count(); ++index) {
      const Action option = decision.placements.Nth(state.board.frontier(), index);
      rated.push_back({option, trial.Value(option)});
    }
  }
  Choices(survey_, claims, decision.step, &rated).Rate(decision.options);
}

void Heuristic::Rate(const State& state, const Decision& decision, std::span<Rated> rated) {
  survey_.Begin(state, decision.seat, DetailFor(decision));
  survey_.Prepare();
  Claims claims(survey_);
  std::optional<Trial> trial;
  if (decision.ask == Ask::kPlacement) {
    ForeseeAction(claims);
    trial.emplace(survey_, claims, state.Tile());
  }
  std::vector<Rated> all;
  Choices choices(survey_, claims, decision.step, &all);
  for (auto& [option, value] : rated) {
    if (option.verb != Verb::kPlace) choices.Rate({&option, 1});
    value = option.verb == Verb::kPlace ? trial->Value(option) : all.back().value;
  }
}

}  // namespace carcsim::heuristic
