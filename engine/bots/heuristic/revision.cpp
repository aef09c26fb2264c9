// Choosing a placement again, under strategy rules.
#include <algorithm>

#include "engine/bots/heuristic/heuristic.h"
#include "engine/bots/heuristic/trial.h"

namespace carcsim::heuristic {
namespace {

// By how much an estimate may fall short, and how many more placements get an exact value for a matter of points.
constexpr int kDoubtInRevision = 90, kFurtherTrials = 3;

}  // namespace

int Heuristic::ValueOfPlacement(Action placement, const PlacementBias& bias) {
  Claims claims(survey_);
  ForeseeAction(claims);
  Trial trial(survey_, claims, survey_.judge().state().Tile());
  trial.BiasClaims(bias.claims);
  return trial.Value(placement) + bias.own;
}

Action Heuristic::Revise(Action own, Bias& bias) {
  const State& state = survey_.judge().state();
  const PlacementBias own_bias = bias.OfPlacement(state, own);
  const bool sways_claims = own_bias.claims != ClaimBias{};
  const auto plain_value = [&] {
    const auto found = std::ranges::find(tried_, own, &Rated::option);
    return found != tried_.end() ? found->value : ValueOfPlacement(own, {});
  };
  int plain = sways_claims ? plain_value() : 0;
  // Only a placement that the rules favour more can overtake its own.
  const int own_added = sways_claims ? ValueOfPlacement(own, own_bias) - plain : own_bias.own;
  const int ceiling = bias.Ceiling(state, own_added);
  if (ceiling <= own_added) return own;

  if (!sways_claims) plain = plain_value();
  Rated best = {own, plain + own_added};
  int trials = 0;
  const auto consider = [&](Action option, int unbiased_at_most) {
    if (option == own || unbiased_at_most + ceiling <= best.value) return;
    const int added = bias.MostAddedTo(state, option), lead = unbiased_at_most + added - best.value;
    if (lead <= 0 || added <= own_added || (trials >= kFurtherTrials && lead < kPreferBias / 2)) return;
    trials += is_estimated_;
    const int value = ValueOfPlacement(option, bias.OfPlacement(state, option));
    if (value > best.value) best = {option, value};
  };
  for (const auto& [option, value] : tried_) consider(option, value);
  while (const std::optional<Rated> next = is_estimated_ ? shortlist_.TakeBest() : std::nullopt) {
    const int lead = next->value + kDoubtInRevision + ceiling - best.value;
    if (lead <= 0 || (trials >= kFurtherTrials && lead < kPreferBias / 2)) break;
    consider(next->option, next->value + kDoubtInRevision);
  }
  return best.option;
}

}  // namespace carcsim::heuristic
