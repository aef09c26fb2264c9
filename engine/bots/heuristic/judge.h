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
    return (by_chance * (sum.Chance() - chance) + by_earliness * (sum.Earliness() - earliness)) >> 8;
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
  bool is_free;
  int thirds;    // Of a field's points, for pigs and barns, whatever its forecast's shares.
  int paid_now;  // To the farmers beside a barn.

  // Of the forecast points that counts for the judge.
  int Share(const Forecast& forecast) const {
    return (owners * (kOne - forecast.exposure) + presence * forecast.presence) >> 8;
  }
};

class Judge {
 public:
  Judge(const Terms& terms, const Ruleset& rules);

  // Takes the side of `seat` in that state, until the next call. Says whether the chances have changed.
  bool Begin(const State& state, Seat seat);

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
  int Weigh(SeatPoints points) const { return points.Dot(lane_weights_); }

  // For a follower on the board, weighted as its owner is; and for one more of its own.
  Absence AbsenceOf(Seat seat) const { return absences_[seat]; }
  Absence Deployment() const { return deployment_; }

  // What makes up for counting every follower on the board as the next one to come back.
  int OfHand(Seat seat) const;

  // For a road, city or monastery.
  Forecast OfLine(const FeatureFacts& feature, int tiles, Hurdles hurdles) const {
    if (feature.Complete()) return {.sure = ValuesOf(feature, tiles).second};
    if (feature.IsLine()) return OfOpenLine(feature, tiles, hurdles);
    const KindTerms& kind = kinds_[Index(FeatureKind::kMonastery)];
    return {Scale(ValuesOf(feature, tiles).first + feature.open * kind.growth, kind.points),
            Scale(feature.open * (kOne - kind.growth), kind.points), hurdles};
  }
  // For a road or city that is not complete.
  Forecast OfOpenLine(const FeatureFacts& line, int tiles, Hurdles hurdles) const {
    const auto [low, high] = ValuesOf(line, tiles);
    const KindTerms& kind = kinds_[Index(line.kind)];
    const int ends = std::min<int>(line.open, kMostEnds);
    return {Scale(low, kind.points), Scale(high - low + kind.growth, kind.points),
            hurdles + Hurdles(Scale(ends * ends, chances_.season().crowding), 0), std::min(ends, 3) * kind.exposure,
            kind.presence};
  }

  // What a city that fields do not count yet is worth to them, against one that they do.
  int Prospect(int chance) const { return Scale(chance, terms_[Term::kFieldProspects]); }
  int Prospect(const FeatureFacts& city, int chance) const { return city.Complete() ? kOne : Prospect(chance); }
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
    if (followers.Several() | (feature.figures & (kBigs | kMayors | kPigs | kBarns)).Any()) [[unlikely]]
      return StanceOfMany(feature);
    return lone_stances_[followers.Owner()];
  }
  Stance StanceOfNobody() const { return {.risk = unowned_risk_, .is_free = true}; }

  // `field_stake` is what the farmers beside a city gain if it is finished.
  Appraisal AppraiseLine(const FeatureFacts& feature, const Stance& stance, const Forecast& forecast,
                         int field_stake) const {
    if (!feature.Complete()) return AppraiseOpenLine(feature.kind, stance, forecast, field_stake);
    return {Scale(forecast.sure, stance.owners) + field_stake, forecast.sure, kOne, kOne};
  }
  Appraisal AppraiseOpenLine(FeatureKind kind, const Stance& stance, Forecast forecast, int field_stake) const {
    forecast.hurdles += {stance.risk, 0};
    const int chance = forecast.hurdles.Chance(), earliness = forecast.hurdles.Earliness();
    const int share = stance.Share(forecast) + stance.is_free * kinds_[Index(kind)].free_share;
    const int by_chance = Scale(forecast.upside, share) + Scale(field_stake, terms_[Term::kFieldProspects]);
    return {.worth = Scale(forecast.sure, share) + Scale(by_chance, chance) - stance.absence.Until(earliness),
            .points = forecast.sure + Scale(forecast.upside, chance),
            .chance = chance,
            .earliness = earliness,
            .by_chance = by_chance,
            .by_earliness = stance.absence.for_ever,
            .hurdles = forecast.hurdles};
  }

  int WorthOfField(const Stance& stance, const Forecast& forecast) const {
    const int points = Scale(forecast.sure, stance.Share(forecast)) + Scale(forecast.sure / kFieldRate, stance.thirds);
    return points + stance.paid_now - stance.absence.Until(0) - Scale(farmer_, stance.presence);
  }

  // What a free feature that is not complete would be worth with a follower of its own, before the follower's absence.
  int ClaimedLine(const Forecast& forecast, int strength, int field_stake) const {
    const int chance = (forecast.hurdles + Hurdles(own_risk_, 0)).Chance();
    const int share = strength == 0 ? 0 : kOne - forecast.exposure + std::min(strength, 3) * forecast.presence;
    return Scale(forecast.sure + Scale(forecast.upside, chance), share) +
           Scale(Scale(field_stake, terms_[Term::kFieldProspects]), chance);
  }
  int ClaimedField(const Forecast& forecast, int strength) const {
    return Scale(forecast.sure, kOne - forecast.exposure + strength * forecast.presence) - farmer_;
  }

  // What the owners of a field gain by each city that is finished beside it.
  int StakeInCities(const Feature& field) const;
  // For followers in castles, in Carcassonne, on crowns and on towers.
  int OfStand(const Feature& stand) const;

 private:
  static constexpr int kMostEnds = 8;

  struct Rates {
    int unfinished, finished;
  };
  // For other features and for cities, by the first three traits.
  static constexpr std::array<std::array<Rates, 8>, 2> kRates = [] {
    std::array<std::array<Rates, 8>, 2> rates{};
    for (const FeatureKind kind : {FeatureKind::kRoad, FeatureKind::kCity}) {
      for (uint16_t traits = 0; traits < 8; ++traits) {
        const FeatureFacts line = {.traits = EnumSet<Trait, uint16_t>::FromBits(traits), .kind = kind};
        rates[line.Is(FeatureKind::kCity)][traits] = {kOne * Rate(line, false), kOne * Rate(line, true)};
      }
    }
    return rates;
  }();

  struct KindTerms {
    int points, growth, exposure, presence, free_share;
  };

  // Unfinished, and finished.
  std::pair<int, int> ValuesOf(const FeatureFacts& line, int tiles) const {
    if (!GoesByRate(*state_, line)) [[unlikely]]
      return ValuesByTheRules(line, tiles);
    const Rates rates = kRates[line.Is(FeatureKind::kCity)][line.traits.bits() % kRates[0].size()];
    return {(tiles + line.pennants) * rates.unfinished, (tiles + line.pennants) * rates.finished};
  }
  [[gnu::noinline]] std::pair<int, int> ValuesByTheRules(FeatureFacts line, int tiles) const;
  [[gnu::noinline]] Stance StanceOfMany(const Feature& feature) const;
  Stance StanceWithBarns(const Feature& field) const;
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
  SeatPoints lane_weights_;  // The same.
  PerSeat<Absence> absences_{};
  Absence deployment_{};
  int own_risk_ = 0;
  std::array<Stance, FigureSet::kNoSeat + 1> lone_stances_{};  // Of one small follower of each seat, and of none.
  std::array<KindTerms, 4> kinds_{};
  int field_growth_ = 0, farmer_ = 0;
  int field_exposure_ = 0, field_presence_ = 0;  // For each open half-edge, in 1/65536.
};

}  // namespace carcsim::heuristic
