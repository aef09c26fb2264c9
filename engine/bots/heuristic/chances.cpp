#include "engine/bots/heuristic/chances.h"

#include <algorithm>
#include <functional>

namespace carcsim::heuristic {
namespace {

constexpr int kCertain = kChanceOfCost[0];

// Of a chance in 1/65536.
int CostOf(int chance) {
  return std::ranges::lower_bound(kChanceOfCost, chance, std::greater()) - kChanceOfCost.begin();
}

// Rises from 0 through a half at `half` towards 1.
int Saturating(int amount, int half) { return amount <= 0 ? 0 : kOne * amount / (amount + half); }

Timing TimingOf(const Terms& terms, int tiles_left, int players) {
  const int draws = tiles_left * kOne / players;
  Timing timing = {.stage = StageOf(tiles_left, players)};
  timing.time = Saturating(draws, terms[Term::kHandFade]);
  timing.growth_time = Saturating(draws, terms[Term::kGrowthFade]);
  timing.field_time = Saturating(draws, terms[Term::kFieldFade]);
  timing.trapped = Scale(terms[Term::kTrapped], Saturating(draws, terms[Term::kTrappedFade]));
  timing.crowding = terms[Term::kCrowding] * kHalving * kOne / std::max(draws, kOne / 2);
  timing.tile_weight = std::min(kOne, terms.Count(Term::kHorizon) * kOne * kOne / std::max(draws, 1));
  const int time_to_extend = Saturating(draws - kOne, terms[Term::kExtensionTime]);
  for (const auto& [kind, extension] :
       {std::pair(FeatureKind::kCity, Term::kCityExtension), {FeatureKind::kRoad, Term::kRoadExtension}}) {
    timing.fitting[Index(kind)] = Scale(Scale(terms[extension], time_to_extend), timing.tile_weight);
    timing.closing[Index(kind)] = timing.tile_weight - timing.fitting[Index(kind)];
  }
  timing.fitting[Index(FeatureKind::kMonastery)] = Scale(terms[Term::kMonasteryFit], timing.tile_weight);
  for (int held = 1, value = terms[Term::kHand]; held <= Timing::kHandSizes; ++held) {
    const int draws_for_it = draws - (held - 1) * terms[Term::kHandSpacing];
    timing.follower[held] = Scale(value, Saturating(draws_for_it, terms[Term::kHandFade]));
    value = Scale(value, terms[Term::kHandRatio]);
  }
  return timing;
}

}  // namespace

int Chances::CostOfRisk(int share) {
  const int cost = CostOf((kOne - std::abs(share)) * kOne);
  return share < 0 ? -cost : cost;
}

void Chances::WeighTiles() {
  for (const FeatureKind kind : {FeatureKind::kCity, FeatureKind::kRoad, FeatureKind::kMonastery}) {
    CountQuarters(counts_[kind == FeatureKind::kCity ? Use::kClosesCity : Use::kClosesRoad], counts_[Use::kFits],
                  counts_.blockable(),
                  {int16_t(timing_.closing[Index(kind)]), int16_t(timing_.fitting[Index(kind)]), block_risk_},
                  quarters_[Index(kind)]);
    if (kind != FeatureKind::kMonastery) quarters_[Index(kind)][kNoNeeds] = kNoCell;
  }
}

Chances::Chances(Terms terms, const Ruleset& rules) : counts_(rules), block_risk_(terms[Term::kBlockRisk] / 4) {
  const int players = std::max(rules.config().players, 2);
  for (int left = 0; left <= rules.TileCount(); ++left) {
    terms.MoveTo(StageOf(left, players));
    timings_.push_back(TimingOf(terms, left, players));
  }
  for (int stage = 0; stage <= kLastStage; ++stage) {
    terms.MoveTo(stage);
    by_stage_.emplace_back(terms, players);
  }

  const std::array<int, 5> by_open_sides = {CostOfRisk(terms[Term::kHoleRisk]), CostOfRisk(terms[Term::kBayRisk]),
                                            CostOfRisk(terms[Term::kCornerRisk]), 0, 0};
  for (size_t needs = 0; needs < shapes_.size(); ++needs) {
    const int open_sides = std::popcount(needs & (needs >> 1) & 0x55);
    shapes_[needs] = {by_open_sides[open_sides], by_open_sides[open_sides]};
    shelters_[needs] = kOne + std::max(2 - open_sides, 0) * terms[Term::kJoinShelter];
  }
}

Chances::ByCount::ByCount(const Terms& terms, int players) {
  // Each suitable tile comes to the one who wants it with the chance `share`.
  const int share = terms[Term::kDrawShare] / players, miss = CostOfRisk(share);
  const auto risks =
      std::to_array<std::pair<FeatureKind, int>>({{FeatureKind::kCity, CostOfRisk(terms[Term::kCityRisk])},
                                                  {FeatureKind::kRoad, CostOfRisk(terms[Term::kRoadRisk])},
                                                  {FeatureKind::kMonastery, CostOfRisk(terms[Term::kMonasteryRisk])}});
  for (int quarters = 0; quarters <= kMaxQuarters; ++quarters) {
    const int chance = kCertain - kChanceOfCost[std::min(miss * quarters / 4, kHopeless)];
    const int64_t arrivals = Scale(quarters * share, terms[Term::kPatience]) / 4;
    const int still_to_come = kCertain * arrivals / (arrivals + kOne);
    const Difficulty cost(CostOf(chance), CostOf(still_to_come));
    drawing[quarters] = chance / kOne;
    for (const auto& [kind, risk] : risks) {
      difficulty[Index(kind)][quarters] =
          quarters == 0 ? Difficulty(2 * kHopeless, 2 * kHopeless) : cost + Difficulty(risk, risk);
    }
  }
}

}  // namespace carcsim::heuristic
