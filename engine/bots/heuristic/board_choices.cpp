// Choices that add something other than a player's figure to the board.
#include "engine/bots/heuristic/choices.h"
#include "engine/bots/heuristic/trial.h"

namespace carcsim::heuristic {

// About the most that an abbey there can be worth, without a look at any note.
inline int Choices::CeilingOfAbbey(SiteId id) const {
  const Site& hole = board_[id];
  int ceiling = std::max(state_.rules->config().points.monastery * kOne, terms_[Term::kOtherAction]);
  const auto add_owners = [&](const Feature& feature, int points, bool finishes) {
    const int follower = judge_.CostOfFollower(me_).Until(0) +
                         terms_[Term::kExtraTile] * (feature.figures & state_.kinds.Helpers()).Any();
    ceiling += feature.figures.Of(me_).Any() ? kOne * points + follower : finishes * terms_[Term::kEntry];
  };
  PortSet special = 0;
  for (const Port port : Bits(hole.ports & kMiddlePorts)) {
    const Feature& line = board_.FeatureOf(hole.Across(port));
    ceiling += (line.open <= 2) * terms_[Term::kTitles];
    special |= HasBonusesOfItsOwn(state_, line, line.segments) << port;
  }
  for (const int number : hole.monasteries) {
    const Feature& monastery = board_.FeatureOf(board_.Monastery(number));
    if (monastery.Occupied()) add_owners(monastery, 2, monastery.open == 1);
  }
  if (special == 0) return ceiling;
  Finishes finishes(state_, id);
  for (const Port port : Bits(special)) {
    const Feature& line = board_.FeatureOf(hole.Across(port));
    const bool may_finish = line.open <= 2 && survey_.layout().CellsOf(board_.IdOf(line)).count == 1;
    if (!may_finish) {
      if (line.figures.Of(me_).Any()) ceiling += kOne / 2 * carcsim::Value(state_, line, true);
      continue;
    }
    if (line.Occupied()) add_owners(line, carcsim::Value(state_, line, true), true);
    finishes.Add(board_.IdOf(line), line);
  }
  return finishes.list.empty() ? ceiling : ceiling + ValueOfBonuses(judge_, finishes);
}

void Choices::RateAbbeys(Options options) {
  const int cost = state_.last_round ? 0 : judge_.Fading(Term::kAbbey) + terms_[Term::kExtraTile];
  const auto may_pay = [&](Action option) {
    return !terms_.TakesShortCuts() || !CanSkip(CeilingOfAbbey(option.site) - cost);
  };
  auto next = std::ranges::find_if(options, may_pay);
  if (next == options.end()) return;
  Trial trial(survey_, claims_, (*state_.rules)[state_.rules->Abbey()]);
  for (; next != options.end(); next = std::find_if(next + 1, options.end(), may_pay)) {
    Add(*next, trial.Value(*next) - cost);
  }
}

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
      const Difficulty more = chances.OfCell(feature.kind, after) - chances.OfCell(feature.kind, before);
      value += survey_.Of(board_.FeatureIdOf(segment)).appraisal.ChangeBy(more);
    };
    for (const Port port : Bits(cell.ports & kMiddlePorts)) narrow(cell.Across(port));
    for (const int number : cell.monasteries) narrow(board_.Monastery(number));
  }
  return value;
}

int Choices::OfIngot(Action option) {
  const Site& site = board_[option.site];
  int claims = 0;
  const auto claim = [&](SegmentId segment) {
    const Feature& feature = board_.FeatureOf(segment);
    if (!feature.Occupied() || feature.Complete()) return;
    claims += Scale(judge_.WeightOf(Owners(state_, feature)), survey_.Of(board_.FeatureIdOf(segment)).appraisal.chance);
  };
  board_.ForEachSegmentOn(site, claim);
  for (const int number : site.monasteries) claim(board_.Monastery(number));
  return OfEffect(option) + Scale(kOne + terms_[Term::kGold], claims);
}

// Most of the hundreds of options are free features, and all those are alike.
void Choices::RateEnchantments(Options options) {
  const int lifting_mage = OfEffect({Verb::kMage}), lifting_witch = OfEffect({Verb::kWitch});
  AddEach(options, [&](Action option) {
    if (board_.FeatureOf(option.segment).Occupied()) return OfEffect(option);
    return option.verb == Verb::kMage ? lifting_mage : lifting_witch;
  });
}

// Buildings of one size are alike, and do nothing for it unless it has a figure on what they would enlarge.
void Choices::RateBuildings(Options options) {
  FigureSet figures;
  board_.ForEachSegmentOn(state_.TileSite(), [&](SegmentId segment) { figures |= board_.FeatureOf(segment).figures; });
  for (const int number : state_.TileSite().monasteries) figures |= board_.FeatureOf(board_.Monastery(number)).figures;
  const int ceiling = 3 * kOne / 2 * figures.Of(me_).Count() - judge_.Fading(Term::kBuilding);
  if (!state_.Has(Variant::kGradedBuildings) && terms_.TakesShortCuts() && CanSkip(ceiling)) return;
  int last_size = 0, value = 0;
  AddEach(options, [&](Action option) {
    const int size = little_buildings::WorthOf(state_, static_cast<little_buildings::Building>(option.value));
    if (std::exchange(last_size, size) == size) return value;
    return value = (figures.Of(me_).Any() ? OfEffect(option) : 0) - size * judge_.Fading(Term::kBuilding);
  });
}

// A first token promises to close its road's mouth later.
int Choices::OfTunnel(Action option) {
  const tunnel::Pair& pair = state_.tunnel.pairs[me_][option.value];
  const Feature& road = board_.FeatureOf(option.segment);
  const int reserve = judge_.Fading(Term::kTunnel) + 1;
  if (!road.Occupied() && !board_.FeatureOf(pair.first).Occupied()) return -reserve;
  if (pair.tokens == 1) return OfEffect(option) - reserve;
  const Appraisal& appraisal = survey_.Of(board_.FeatureIdOf(option.segment)).appraisal;
  const bool is_mine = Owners(state_, road).Has(me_);
  return is_mine * appraisal.ChangeBy(judge_.chances().OfUnknownEnd() * -1) - reserve;
}

}  // namespace carcsim::heuristic
