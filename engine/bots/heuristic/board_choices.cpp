// Choices that add something other than a player's figure to the board.
#include "engine/bots/heuristic/choices.h"

namespace carcsim::heuristic {

// A bridge that is not needed turns two field edges into roads, which can shut the cells there.
int Choices::OfBridge(SiteId site, Side end) {
  const Chances& chances = judge_.chances();
  const Pattern roads = PatternOf(Edge::kRoad, end) | PatternOf(Edge::kRoad, Opposite(end));
  int value = -judge_.Fading(Term::kBridge) - 1;
  for (const Side side : {end, Opposite(end)}) {
    const Site& cell = board_[board_.SiteAt(board_[site].cell + kTowards[side])];
    const Needs before = NeedsOf(board_, cell), after = Beside(before, Opposite(side), roads);
    const auto narrow = [&](SegmentId segment) {
      const Feature& feature = board_.FeatureOf(segment);
      if (!feature.Occupied()) return;
      const Hurdles more = chances.OfCell(feature.kind, after) - chances.OfCell(feature.kind, before);
      value += survey_.Of(board_.FeatureIdOf(segment)).appraisal.ChangeBy(more);
    };
    for (const Port port : Bits(cell.ports & kMiddlePorts)) narrow(cell.Across(port));
    for (const int number : Bits(cell.monasteries)) narrow(board_.Monastery(number));
  }
  return value;
}

int Choices::OfIngot(Action option) {
  const Site& site = board_[option.site];
  int claims = 0;
  const auto claim = [&](SegmentId segment) {
    const Feature& feature = board_.FeatureOf(segment);
    if (!feature.Occupied() || feature.Complete()) return;
    claims += Scale(judge_.WeightOf(Owners(feature)), survey_.Of(board_.FeatureIdOf(segment)).appraisal.chance);
  };
  board_.ForEachSegmentOn(site, claim);
  for (const int number : Bits(site.monasteries)) claim(board_.Monastery(number));
  return OfEffect(option) + Scale(kOne + terms_[Term::kGold], claims);
}

// Most of the hundreds of options are free features, and all those are alike.
int Choices::OfEnchanting(Action option) {
  if (board_.FeatureOf(option.segment).Occupied()) return OfEffect(option);
  std::optional<int>& lifting = lifting_mage_and_witch_[option.verb == Verb::kWitch];
  if (!lifting) lifting = OfEffect({option.verb});
  return *lifting;
}

// A first token promises to close its road's mouth later.
int Choices::OfTunnel(Action option) {
  const tunnel::Pair& pair = state_.tunnel.pairs[me_][option.value];
  const Feature& road = board_.FeatureOf(option.segment);
  const int reserve = judge_.Fading(Term::kTunnel) + 1;
  if (!road.Occupied() && !board_.FeatureOf(pair.first).Occupied()) return -reserve;
  if (pair.tokens == 1) return OfEffect(option) - reserve;
  const Appraisal& appraisal = survey_.Of(board_.FeatureIdOf(option.segment)).appraisal;
  const bool is_mine = Owners(road).Has(me_);
  return is_mine * appraisal.ChangeBy(judge_.chances().OfUnknownEnd() * -1) - reserve;
}

}  // namespace carcsim::heuristic
