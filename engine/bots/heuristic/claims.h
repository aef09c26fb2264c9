// What putting one of its own figures on a feature is worth, and whether the bot's restrictions allow it.
#pragma once

#include "engine/bots/heuristic/survey.h"

namespace carcsim::heuristic {

// Below any value of an option that is allowed.
inline constexpr int kForbidden = -(1 << 24);

// The empty cells beside a tile, as they are once it lies there.
struct Outskirts {
  struct Verge {
    Side side;  // Of the tile.
    Needs needs;
    const CellNote* note;
  };

  void Clear() {
    verges.clear();
    contested = {};
  }
  void Add(Side side, Needs needs, const CellNote& note) {
    if (note.occupied.Empty()) return;
    verges.push_back({side, needs, &note});
    for (const FeatureKind kind : note.occupied) contested[Index(kind)] |= 0xF << PortAt(side, kMiddle);
  }
  bool Contests(FeatureKind kind, PortSet ports) const { return (contested[Index(kind)] & ports) != 0; }

  FixedList<Verge, 4> verges;          // Only those that an occupied feature faces.
  std::array<PortSet, 4> contested{};  // By the kind of that feature: the tile's ports that lead there.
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
  int Reserve(Figure figure) const;

  // Of `follower` on a free feature with that forecast, which is worth `before` without it.
  Claim OfFree(Figure follower, const Feature& feature, const Forecast& forecast, int field_stake, int before) const {
    const int strength = Strength(follower, feature);
    if (feature.Complete()) return {(strength > 0) * forecast.sure + field_stake - before, kOne, false};
    const int gain = judge_.Claimed(forecast, strength, field_stake) - before;
    return {gain - feature.Is(FeatureKind::kField) * judge_.FarmerCost(), ChanceOf(forecast.hurdles.delay()), true};
  }

  // What the feature, at those ports of its tile, stands to gain by being joined to others in the cells beside it.
  [[gnu::noinline]] int OfJoining(const Feature& feature, int points, CitySet cities, PortSet ports,
                                  const Outskirts& outskirts, std::span<const FeatureId> parts) const;

  int OfBuilder(const Feature& line, int chance) const;

 private:
  Survey& survey_;
  const Judge& judge_;
  EnumSet<FeatureKind> allowed_;
  bool may_deploy_;
};

}  // namespace carcsim::heuristic
