// What a feature is worth to one player: the points that it will bring each side, less the followers that it ties up.
#pragma once

#include <tuple>

#include "engine/bots/foresight/bonuses.h"
#include "engine/bots/heuristic/chances.h"
#include "engine/game/values.h"

namespace carcsim::heuristic {

// A feature's future, whoever holds it.
struct Forecast {
  int sure;    // Points that its owners get in any case,
  int upside;  // and besides if it is finished.
  Hurdles hurdles;
  int exposure;  // The share of the points that its owners may yet lose.
  int presence;  // The share that each follower is worth, beside the majority.
};

// A feature's worth, and how that hangs on its hurdles.
struct Appraisal {
  int worth;
  int points;                   // What its owners can expect.
  int chance, earliness;        // Of its being finished, and the share of the game that is then still to come.
  int by_chance, by_earliness;  // What each of the two would add by rising from 0 to 1.
  Hurdles hurdles;

  int ChangeBy(Hurdles more) const {
    const Hurdles sum = hurdles + more;
    return (by_chance * (ChanceOf(sum.chance()) - chance) + by_earliness * (ChanceOf(sum.delay()) - earliness)) >> 8;
  }
};

// What having a follower away from its owner's hand costs.
struct Absence {
  int at_once;
  int for_ever;  // Besides; in proportion if it comes back earlier.

  int Until(int earliness) const { return at_once + Scale(for_ever, kOne - earliness); }
};

// How the followers on a feature stand, each weighted as its owner is.
struct Stance {
  int owners, presence;
  int risk;
  Absence absence;

  // Of the forecast points that counts for the judge.
  int Share(const Forecast& forecast) const {
    return (owners * (kOne - forecast.exposure) + presence * forecast.presence) >> 8;
  }
};

class Judge {
 public:
  Judge(const Terms& terms, const Ruleset& rules);

  // Takes the side of `seat` in that state, until the next call.
  void Begin(const State& state, Seat seat);

  const State& state() const { return *state_; }
  Seat me() const { return me_; }
  const Terms& terms() const { return terms_; }
  const Chances& chances() const { return chances_; }
  int time() const { return chances_.season().time; }
  // A term in cents that fades as the game runs out.
  int Fading(Term term) const { return Scale(terms_[term], time()); }

  // 1 for itself, and below 0 for each opponent.
  int WeightOf(Seat seat) const { return weights_[seat]; }
  int WeightOfRivals() const { return -rivalry_; }
  int WeightOf(SeatSet seats) const {
    int weight = 0;
    for (const Seat seat : seats) weight += weights_[seat];
    return weight;
  }
  int Weigh(SeatPoints points) const {
    int value = 0;
    for (Seat seat = 0; seat < state_->players; ++seat) value += weights_[seat] * points[seat];
    return value;
  }

  // For a follower on the board, weighted as its owner is; and for one more of its own.
  Absence AbsenceOf(Seat seat) const { return absences_[seat]; }
  Absence Deployment() const { return deployment_; }

  // What makes up for counting every follower on the board as the next one to come back.
  int OfHand(Seat seat) const;

  // For a road, city or monastery.
  Forecast OfLine(const Feature& feature, int tiles, Hurdles hurdles) const {
    int low = kOne * (tiles + feature.pennants), high = low << feature.Is(FeatureKind::kCity);
    if ((feature.traits.bits() | feature.buildings | state_->Has(Variant::kTinyCity2)) != 0) [[unlikely]] {
      std::tie(low, high) = ValuesOf(feature, tiles);
    }
    if (feature.Complete()) return {.sure = high};
    const KindTerms& kind = kinds_[Index(feature.kind)];
    if (feature.Is(FeatureKind::kMonastery)) {
      return {Scale(low + feature.open * kind.growth, kind.points),
              Scale(feature.open * (kOne - kind.growth), kind.points), hurdles};
    }
    const int ends = std::min<int>(feature.open, kMostEnds);
    return {Scale(low, kind.points), Scale(high - low + kind.growth, kind.points),
            hurdles + Hurdles(Scale(ends * ends, chances_.season().crowding), 0), std::min(ends, 3) * kind.exposure,
            kind.presence};
  }

  // What a city that fields do not count yet is worth to them, against one that they do.
  int Prospect(const Feature& city, int chance) const {
    return city.Complete() ? kOne : Scale(chance, terms_[Term::kFieldProspects]);
  }
  // `prospects` is the sum over such cities beside it.
  Forecast OfField(const Feature& field, int prospects) const {
    return OfField(FinishedPoints(field), field.OpenHalfEdges(), prospects);
  }
  Forecast OfField(int finished_points, int open_half_edges, int prospects) const {
    const int open = std::min(open_half_edges, field_reach_);
    const int points = kOne * finished_points + open * field_growth_ + kFieldRate * prospects;
    return {Scale(points, terms_[Term::kFieldPoints]),
            0,
            {kHopeless, kHopeless},
            Scale(open, field_exposure_),
            Scale(open, field_presence_)};
  }
  int FinishedPoints(const Feature& field) const {
    return HasBonuses(*state_) ? FieldValue(*state_, field, kFieldRate, field.Has(Trait::kHerd))
                               : kFieldRate * field.members.Count();
  }

  Stance StanceOf(const Feature& feature) const {
    const FigureSet followers = feature.Followers();
    if (followers.Several() || (followers & (kBigs | kMayors)).Any()) [[unlikely]]
      return StanceOfMany(followers, feature);
    return lone_stances_[followers.Empty() ? kMaxPlayers : OwnerOf(followers.First())];
  }

  // `field_stake` is what the farmers beside a city gain if it is finished.
  Appraisal AppraiseLine(const Feature& feature, const Stance& stance, Forecast forecast, int field_stake) const {
    if (feature.Complete()) {
      return {Scale(forecast.sure, stance.owners) + field_stake, forecast.sure, kOne, kOne};
    }
    forecast.hurdles += {stance.risk, 0};
    const int chance = ChanceOf(forecast.hurdles.chance()), earliness = ChanceOf(forecast.hurdles.delay());
    const int share = feature.Occupied() ? stance.Share(forecast) : kinds_[Index(feature.kind)].free_share;
    const int by_chance = Scale(forecast.upside, share) + Scale(field_stake, terms_[Term::kFieldProspects]);
    return {.worth = Scale(forecast.sure, share) + Scale(by_chance, chance) - stance.absence.Until(earliness),
            .points = forecast.sure + Scale(forecast.upside, chance),
            .chance = chance,
            .earliness = earliness,
            .by_chance = by_chance,
            .by_earliness = stance.absence.for_ever,
            .hurdles = forecast.hurdles};
  }

  Appraisal AppraiseField(const Feature& field, const Stance& stance, const Forecast& forecast) const {
    if (!field.Occupied()) return {.points = forecast.sure};
    const int worth =
        Scale(forecast.sure, stance.Share(forecast)) - stance.absence.Until(0) - Scale(farmer_, stance.presence);
    return {(field.figures - kFollowers).Any() ? WithPigsOrBarns(field, forecast.sure, worth) : worth, forecast.sure};
  }

  // What a free feature would be worth with a follower of its own of that strength, before the follower's absence.
  int Claimed(const Forecast& forecast, int strength, int field_stake) const {
    const int chance = ChanceOf(forecast.hurdles.chance() + lone_stances_[me_].risk);
    const int share = strength == 0 ? 0 : kOne - forecast.exposure + std::min(strength, 3) * forecast.presence;
    return Scale(forecast.sure + Scale(forecast.upside, chance), share) +
           Scale(Scale(field_stake, terms_[Term::kFieldProspects]), chance);
  }
  int FarmerCost() const { return farmer_; }

  // What the owners of a field gain by each city that is finished beside it.
  int StakeInCities(const Feature& field) const;
  // For followers in castles, in Carcassonne, on crowns and on towers.
  int OfStand(const Feature& stand) const;

 private:
  static constexpr int kMostEnds = 8;

  struct KindTerms {
    int points, growth, exposure, presence, free_share;
  };

  [[gnu::noinline]] std::pair<int, int> ValuesOf(const Feature& line, int tiles) const;  // Unfinished, and finished.
  [[gnu::noinline]] Stance StanceOfMany(FigureSet followers, const Feature& feature) const;
  [[gnu::noinline]] int WithPigsOrBarns(const Feature& field, int points, int without) const;
  void WeighSeats();
  void WeighFollowers(int tiles_left);
  void WeighFeatures(int tiles_left);
  Absence AbsenceOfNth(int held) const;

  Terms terms_;
  Chances chances_;
  int unowned_risk_, rival_risk_, field_reach_, rivalry_;

  const State* state_ = nullptr;
  Seat me_ = 0;
  PerSeat<int> weights_{};
  PerSeat<Absence> absences_{};
  Absence deployment_{};
  std::array<Stance, kMaxPlayers + 1> lone_stances_{};  // Of one small follower of each seat, and of none.
  std::array<KindTerms, 4> kinds_{};
  int field_growth_ = 0, farmer_ = 0;
  int field_exposure_ = 0, field_presence_ = 0;  // For each open half-edge, in 1/65536.
};

}  // namespace carcsim::heuristic
