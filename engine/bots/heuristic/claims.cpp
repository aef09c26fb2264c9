#include "engine/bots/heuristic/claims.h"

namespace carcsim::heuristic {

Claims::Claims(Survey& survey) : survey_(survey), judge_(survey.judge()) {
  const State& state = judge_.state();
  const Terms& terms = judge_.terms();
  const FigureSet mine = state.FollowersOnBoard(judge_.me());
  allowed_ = {FeatureKind::kTower, FeatureKind::kCastle, FeatureKind::kDistrict, FeatureKind::kCrown};
  for (const auto& [kind, most] : {std::pair(FeatureKind::kCity, Term::kMostKnights),
                                   {FeatureKind::kRoad, Term::kMostThieves},
                                   {FeatureKind::kField, Term::kMostFarmers},
                                   {FeatureKind::kMonastery, Term::kMostMonks}}) {
    allowed_.Set(kind, (mine & state.figures.On(kind)).Count() < terms.Count(most));
  }
  const int tile_number = state.statistics.events[Index(Event::kTilePlaced)] + (state.part.site == kNoSite);
  if (tile_number < terms.Count(Term::kFirstFarmerTile) || state.Has(Variant::kNoFarmers)) {
    allowed_.Remove(FeatureKind::kField);
  }
  may_deploy_ = state.FollowersInSupply(judge_.me()).Count() > terms.Count(Term::kKeepFollowers);
}

int Claims::OfJoining(const Feature& feature, int points, CitySet cities, PortSet ports,
                      std::span<const Verge> outskirts, std::span<const FeatureId> parts) const {
  int best = 0, worst = 0;
  for (const auto& [side, needs, note] : outskirts) {
    const PortSet leaving = ports & (0xF << PortAt(side, kMiddle));
    if (leaving == 0) continue;
    const std::span<const Holding> others = feature.IsLine() ? std::span<const Holding>(note->lines) : note->fields;
    for (const Holding& other : others) {
      if (other.feature->kind != feature.kind) continue;
      if (std::ranges::find(parts, other.id) != parts.end()) continue;
      int chance = 0;
      for (const Port port : Bits(leaving)) {
        chance = std::max(chance, survey_.ChanceOfJoining(feature.kind, needs, Facing(port), other.port));
      }
      if (chance == 0) continue;
      const int gain = Scale(survey_.GainByJoining(feature, points, cities, other), chance);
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
