// What putting one of its own figures on a feature is worth, and whether the bot's restrictions allow it.
#pragma once

#include "engine/bots/heuristic/survey.h"

namespace carcsim::heuristic {

// Below any value of an option that is allowed.
inline constexpr int kForbidden = -(1 << 24);

struct Rated {
  Action option;
  int value;  // In 1/256 of a point.
};

// An empty cell beside a tile, as it is once the tile lies there.
struct NextCell {
  Side side;  // Of the tile.
  Needs needs;
  const CellNote* note;
};

struct Claim {
  int gain;
  int earliness;
  bool stays;  // Beyond this part.

  int Costing(FollowerCost cost) const { return gain - (stays ? cost.Until(earliness) : 0); }
};

// What the player could put on the tile in hand.
struct Hand {
  // The follower that would take a free feature of some kind.
  struct Claimant {
    Figure follower = kNoFigure;
    int reserve = 0;
    int strength = 0, per_pennant = 0;
  };

  const Claimant& For(FeatureKind kind) const { return claimants[Index(kind)]; }

  FigureSet figures;
  std::array<Claimant, 4> claimants;  // By FeatureKind.
  int entry;                          // What paying only rivals is worth (COUNT-2).
  int without_figure;                 // What the action is worth if none goes there.
  // Only if it foresees the action:
  bool has_outlook;   // whether each cell's ActionOutlook matters,
  bool has_princess;  // and whether the tile shows her.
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
    static constexpr std::array<Term, kFigureKinds> kTermOfKind = {
        kHand, kBigFollower, kMayor, kWagon, kPhantom, kAbbot, kRingmaster, kHand, kPig, kBarn, kHand};
    const Term term = kTermOfKind[Index(judge_.state().KindOf(figure))];
    return term == kHand ? 0 : judge_.Fading(term);
  }

  // The value of the best action that does not depend on where the tile goes.
  void ExpectActionElsewhere(int value) { action_elsewhere_ = value; }
  Hand HandFor(const TileType& type) const;

  // Of `follower` on a free feature with that forecast, which is worth `before` without it.
  Claim OfFree(Figure follower, const FeatureFacts& feature, const Forecast& forecast, int field_stake,
               int before) const {
    const int strength = Strength(judge_.state(), follower, feature);
    if (feature.Complete()) return {(strength > 0) * forecast.sure + field_stake - before, kOne, false};
    if (feature.Is(FeatureKind::kField)) return {judge_.ClaimedField(forecast, strength), 0, true};
    return {judge_.ClaimedLine(forecast, strength, field_stake) - before, forecast.difficulty.Earliness(), true};
  }

  // What the feature, at those ports of its tile, stands to gain by being joined to others in the cells beside it.
  [[gnu::noinline]] int OfJoining(const Party& party, PortSet ports, std::span<const NextCell> next_cells,
                                  std::span<const FeatureId> parts) const;
  // The same for a free feature that one of its followers takes.
  int OfJoiningWith(Figure follower, const Feature& feature, int points, int finished_points, CitySet cities,
                    PortSet ports, std::span<const NextCell> next_cells, std::span<const FeatureId> parts) const;

  int OfBuilder(const FeatureFacts& line, int chance) const;

 private:
  Survey& survey_;
  const Judge& judge_;
  EnumSet<FeatureKind> allowed_;
  bool may_deploy_ = true;
  int action_elsewhere_ = 0;
};

}  // namespace carcsim::heuristic
