// What putting one of its own figures on a feature is worth, and whether the bot's restrictions allow it.
#pragma once

#include "engine/bots/heuristic/survey.h"

namespace carcsim::heuristic {

// Below any value of an option that is allowed.
inline constexpr int kForbidden = -(1 << 24);

// An empty cell beside a tile, as it is once the tile lies there.
struct Verge {
  Side side;  // Of the tile.
  Needs needs;
  const CellNote* note;
};

struct Claim {
  int gain;
  int earliness;
  bool stays;  // Beyond this part.

  int Costing(Absence absence) const { return gain - (stays ? absence.Until(earliness) : 0); }
};

class Claims {
 public:
  explicit Claims(Survey& survey);

  // Whether it may have one more follower on that kind of feature, and may take one more from its hand.
  bool Allows(FeatureKind kind) const { return allowed_.Has(kind); }
  bool MayDeploy() const { return may_deploy_; }
  // What keeping that figure is worth, against a small follower or against nothing.
  int Reserve(Figure figure) const {
    using enum Term;
    static constexpr std::array<Term, kFigureKinds> kTermOfKind = {kHand,    kBigFollower, kMayor, kWagon,
                                                                   kPhantom, kHand,        kPig,   kBarn};
    const Term term = kTermOfKind[Index(KindOf(figure))];
    return term == kHand ? 0 : judge_.Fading(term);
  }

  // Of `follower` on a free feature with that forecast, which is worth `before` without it.
  Claim OfFree(Figure follower, const FeatureFacts& feature, const Forecast& forecast, int field_stake,
               int before) const {
    const int strength = Strength(follower, feature);
    if (feature.Complete()) return {(strength > 0) * forecast.sure + field_stake - before, kOne, false};
    if (feature.Is(FeatureKind::kField)) return {judge_.ClaimedField(forecast, strength), 0, true};
    return {judge_.ClaimedLine(forecast, strength, field_stake) - before, forecast.hurdles.Earliness(), true};
  }

  // What the feature, at those ports of its tile, stands to gain by being joined to others in the cells beside it.
  [[gnu::noinline]] int OfJoining(const Feature& feature, int points, CitySet cities, PortSet ports,
                                  std::span<const Verge> outskirts, std::span<const FeatureId> parts) const;

  int OfBuilder(const FeatureFacts& line, int chance) const;

 private:
  Survey& survey_;
  const Judge& judge_;
  EnumSet<FeatureKind> allowed_;
  bool may_deploy_;
};

}  // namespace carcsim::heuristic
