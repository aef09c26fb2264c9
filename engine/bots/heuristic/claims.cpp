#include "engine/bots/heuristic/claims.h"

#include "engine/base/kernel.h"
#include "engine/bots/heuristic/action_outlook.h"

namespace carcsim::heuristic {

Claims::Claims(Survey& survey) : survey_(survey), judge_(survey.judge()) {
  const State& state = judge_.state();
  const Terms& terms = judge_.terms();
  allowed_ = EnumSet<FeatureKind>::FromBits((1 << kFeatureKinds) - 1);
  allowed_.Set(FeatureKind::kField, !state.Has(Variant::kNoFarmers));
  // Without restrictions, it deploys whatever it has.
  if (!terms.HasRestrictions()) return;
  const FigureSet mine = state.FollowersOnBoard(judge_.me());
  for (const auto& [kind, most] : {std::pair(FeatureKind::kCity, Term::kMaxKnights),
                                   {FeatureKind::kRoad, Term::kMaxThieves},
                                   {FeatureKind::kField, Term::kMaxFarmers},
                                   {FeatureKind::kMonastery, Term::kMaxMonks}}) {
    if ((mine & state.figures.On(kind)).Count() >= terms.Count(most)) allowed_.Remove(kind);
  }
  const int tile_number = state.statistics.events[Index(Event::kTilePlaced)] + (state.part.site == kNoSite);
  if (tile_number < terms.Count(Term::kFirstFarmerTile)) allowed_.Remove(FeatureKind::kField);
  may_deploy_ = state.FollowersInSupply(judge_.me()).Count() > terms.Count(Term::kKeepFollowers);
}

Hand Claims::HandFor(const TileType& type) const {
  const State& state = judge_.state();
  Hand hand = {.without_figure = HasExpansions(state) ? judge_.terms()[Term::kOtherAction] : 0};
  if (state.Has(Part::kCount) && MayDeploy() && state.FollowersInSupply(judge_.me()).Any()) {
    hand.entry = judge_.terms()[Term::kEntry];
  }
  if (type.marks.HasAny({Mark::kVolcano, Mark::kOutbreak})) return hand;
  if (HasExpansions(state) && judge_.terms().ForeseesAction()) {
    hand.has_princess = state.Has(Part::kPrincess) && princess_dragon::ShowsPrincess(type);
    hand.has_outlook = OutlookMatters(state, type);
    hand.without_figure = std::max(hand.without_figure, action_elsewhere_);
  }
  hand.figures = state.figures.supply.Of(judge_.me()) - (MayDeploy() ? FigureSet() : kFollowers);
  if (hand.figures.Empty()) return hand;
#pragma GCC unroll 4
  for (size_t kind = 0; kind < hand.claimants.size(); ++kind) {
    const bool is_centre = kind == Index(FeatureKind::kMonastery) && type.Has(Mark::kMonastery);
    const FigureSet able = hand.figures & (is_centre ? state.kinds.AllowedOn(type.segments[type.MonasteryIndex()].facts)
                                                     : state.kinds.AllowedOn(static_cast<FeatureKind>(kind)));
    const FigureSet abbots = able & state.All(FigureKind::kAbbot);
    if (able.Empty() || !Allows(static_cast<FeatureKind>(kind))) continue;
    const Figure follower = (abbots.Any() ? abbots : able).First();
    const FeatureFacts bare = {.kind = FeatureKind::kCity}, flagged = {.kind = FeatureKind::kCity, .pennants = 1};
    const int strength = Strength(state, follower, bare);
    hand.claimants[kind] = {follower, Reserve(follower), strength, Strength(state, follower, flagged) - strength};
  }
  return hand;
}

int Claims::OfJoiningWith(Figure follower, const Feature& feature, int points, int finished_points, CitySet cities,
                          PortSet ports, std::span<const NextCell> next_cells, std::span<const FeatureId> parts) const {
  Ownership ownership = judge_.OwnershipOfOne(judge_.me());
  ownership.majority.mine = Strength(judge_.state(), follower, feature);
  ownership.owners = ownership.majority.Owners();
  ownership.presence *= ownership.majority.mine;
  const int worth = judge_.WorthOfField(ownership, {points});
  return Scale(OfJoining({feature, ownership, points, worth, finished_points, cities}, ports, next_cells, parts),
               survey_.claim_approach());
}

CARCSIM_KERNEL int Claims::OfJoining(const Party& party, PortSet ports, std::span<const NextCell> next_cells,
                                     std::span<const FeatureId> parts) const {
  const Feature& feature = party.feature;
  int best = 0, worst = 0;
  for (const auto& [side, needs, note] : next_cells) {
    const PortSet leaving = ports & (0xF << PortAt(side, kMiddle));
    if (leaving == 0) continue;
    const std::span<const FacingFeature> others =
        feature.IsLine() ? std::span<const FacingFeature>(note->lines) : note->fields;
    for (const FacingFeature& other : others) {
      if (judge_.state().board[other.id].kind != feature.kind) continue;
      if (std::ranges::find(parts, other.id) != parts.end()) continue;
      int chance = 0;
      for (const Port port : Bits(leaving)) {
        chance = std::max(chance, survey_.ChanceOfJoining(feature.kind, needs, Facing(port), other.port));
      }
      if (chance == 0) continue;
      int gain = survey_.GainByJoining(party, other.id);
      if (survey_.has_fights() && feature.Is(FeatureKind::kCity)) {
        gain += Scale(survey_.GainInFights(other.id, party.ownership.majority, party.points, parts),
                      judge_.ShareOfFight(feature.kind, feature.open + judge_.state().board[other.id].open - 2));
      }
      gain = Scale(survey_.Hope(gain), chance);
      best = std::max(best, gain);
      worst = std::min(worst, gain);
    }
  }
  return best + worst;
}

int Claims::OfBuilder(const FeatureFacts& line, int chance) const {
  const int room_to_grow = std::min<int>(line.open, 3) + 1;
  return Scale(judge_.Fading(Term::kBuilder) * room_to_grow / 3, std::min(4 * chance, kOne));
}

}  // namespace carcsim::heuristic
