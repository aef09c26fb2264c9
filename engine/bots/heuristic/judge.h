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
  Difficulty difficulty;
  int exposure;  // The share of the points that its owners may yet lose.
  int presence;  // The share that each follower is worth, beside the majority.
};

// A feature's worth, and how that hangs on its difficulty.
struct Appraisal {
  int worth;
  int points;                   // What its owners can expect.
  int chance, earliness;        // Of its being finished, and the share of the game that is then still to come.
  int by_chance, by_earliness;  // What each of the two would add by rising from 0 to 1.
  Difficulty difficulty;

  int ChangeBy(Difficulty more) const {
    const Difficulty sum = difficulty + more;
    return (by_chance * (sum.Chance() - chance) + by_earliness * (sum.Earliness() - earliness)) >> 8;
  }
};

// What having a follower away from its owner's hand costs.
struct FollowerCost {
  int at_once;
  int for_ever;  // Besides; in proportion if it comes back earlier.

  int Until(int earliness) const { return at_once + Scale(for_ever, kOne - earliness); }
};

// Who is strongest on a feature.
struct Majority {
  int8_t mine, rivals;  // The strength of this player, and of the strongest rival.
  SeatSet leading_rivals;
  bool has_barn;
  int rival_weight;  // The sum over those.

  int lead() const { return mine - rivals; }
  // The weight of those who would be paid.
  int Owners() const { return (mine >= std::max<int>(rivals, 1)) * kOne + (rivals >= mine) * rival_weight; }
  // As if rivals that do not lead either feature were not there.
  Majority JoinedWith(const Majority& other) const {
    const bool has_same_rival = leading_rivals.HasAny(other.leading_rivals);
    Majority joined = rivals >= other.rivals ? *this : other;
    joined.mine = mine + other.mine;
    joined.has_barn = has_barn | other.has_barn;
    joined.rivals = has_same_rival ? rivals + other.rivals : joined.rivals;
    joined.rival_weight += (!has_same_rival & (rivals == other.rivals)) ? other.rival_weight : 0;
    return joined;
  }
};

// How the followers on a feature stand, each weighted as its owner is.
struct Ownership {
  int owners, presence;
  int risk;
  FollowerCost cost;
  bool is_free;
  int thirds;    // Of a field's points, for pigs and barns, whatever its forecast's shares.
  int paid_now;  // To the farmers beside a barn.
  Majority majority;

  // Of the forecast points that counts for the judge.
  int Share(const Forecast& forecast) const {
    return (owners * (kOne - forecast.exposure) + presence * forecast.presence) >> 8;
  }
};

// The terms for cities, roads or monasteries, as they stand at this point of the game.
struct KindTerms {
  int points, growth, exposure, presence, free_share, spread;
};

class Judge {
 public:
  // The open ends that count for a line's crowding, exposure and spread.
  static constexpr int kMaxEnds = 8, kMaxExposedEnds = 3, kMaxSpreadingEnds = 4;

  Judge(const Terms& terms, const Ruleset& rules);

  // Takes the side of `seat` in that state, until the next call.
  void Begin(const State& state, Seat seat) {
    state_ = &state;
    me_ = seat;
  }
  // Needed after that for all but the state, the seat, the terms and WeightOfUsualRival.
  void Prepare();

  const State& state() const { return *state_; }
  Seat me() const { return me_; }
  const Terms& terms() const { return terms_; }
  const Chances& chances() const { return chances_; }
  int time() const { return chances_.timing().time; }
  const KindTerms& TermsOf(FeatureKind kind) const { return kinds_[Index(kind)]; }
  // A term in cents that fades as the game runs out.
  int Fading(Term term) const { return Scale(terms_[term], time()); }

  int OfLosing(int threats) const {
    return Scale(threats, terms_[threats > 0 ? Term::kLostApproach : Term::kLostFear]);
  }

  // 1 for itself, and below 0 for each opponent.
  int WeightOf(Seat seat) const { return weights_[seat]; }
  int WeightOfUsualRival() const { return usual_rival_; }
  int WeightOf(SeatSet seats) const {
    int weight = 0;
    for (const Seat seat : seats) weight += weights_[seat];
    return weight;
  }
  int Weigh(SeatPoints points) const { return points.Dot(lane_weights_); }

  // For a follower on the board, weighted as its owner is; and for one more of its own.
  FollowerCost CostOfFollower(Seat seat) const { return lone_ownerships_[seat].cost; }
  FollowerCost Deployment() const { return deployment_; }

  // For the figures that wait for a cell which one tile can make dead.
  int CostOfWaiting(FigureSet figures) const {
    return std::max(figures.OwnedBy(me_).Followers() - 1, 0) * Fading(Term::kDoubleTrap);
  }

  // What makes up for counting every follower on the board as the next one to come back.
  int OfHand(Seat seat) const;

  // The points of a road, city or monastery: unfinished, and finished.
  std::pair<int, int> ValuesOf(const FeatureFacts& line, int tiles) const {
    if (!GoesByRate(*state_, line)) [[unlikely]]
      return ValuesByTheRules(line, tiles);
    const Rates rates = kRates[line.Is(FeatureKind::kCity)][line.traits.bits() % kRates[0].size()];
    return {(tiles + line.pennants) * rates.unfinished, (tiles + line.pennants) * rates.finished};
  }
  // For a road, city or monastery.
  Forecast OfLine(const FeatureFacts& feature, int tiles, Difficulty difficulty) const {
    if (feature.Complete()) return {.sure = ValuesOf(feature, tiles).second};
    if (feature.IsLine()) return OfOpenLine(feature, tiles, difficulty);
    if (state_->unusual_values.Has(FeatureKind::kMonastery) | feature.Has(Trait::kHut)) [[unlikely]]
      return OfMonasteryByTheRules(feature, tiles, difficulty);
    const KindTerms& kind = kinds_[Index(FeatureKind::kMonastery)];
    return {Scale(ValuesOf(feature, tiles).first + feature.open * kind.growth, kind.points),
            Scale(feature.open * (kOne - kind.growth), kind.points), difficulty};
  }
  // For a road or city that is not complete.
  Forecast OfOpenLine(const FeatureFacts& line, int tiles, Difficulty difficulty) const {
    const auto [low, high] = ValuesOf(line, tiles);
    const KindTerms& kind = kinds_[Index(line.kind)];
    return {Scale(low, kind.points) + (std::min<int>(line.open, kMaxSpreadingEnds) - 1) * kind.spread,
            Scale(high - low + kind.growth, kind.points), difficulty + Difficulty(Crowding(line.open), 0),
            std::min<int>(line.open, kMaxExposedEnds) * kind.exposure, kind.presence};
  }
  // The cost of having to close many ends in few draws.
  int Crowding(int open) const {
    const int ends = std::min(open, kMaxEnds);
    return Scale(ends * ends, chances_.timing().crowding);
  }

  // How much of a gain by joining counts, if that leaves a feature with so many open ends.
  int ShareOfFight(FeatureKind kind, int open) const {
    return kOne - (kind == FeatureKind::kCity) * std::min(open, 4) * terms_[Term::kJoinSprawl];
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
    return HasExpansions(*state_) ? FieldValue(*state_, field, kFieldRate, field.Has(Trait::kHerd))
                                  : kFieldRate * field.members.Count();
  }

  Ownership OwnershipOf(const Feature& feature) const {
    if ((feature.figures.WithoutFirst() | (feature.figures & not_lone_)).Any()) [[unlikely]]
      return OwnershipOfMany(feature);
    return lone_ownerships_[feature.figures.Owner()];
  }
  const Ownership& OwnershipOfOne(Seat seat) const { return lone_ownerships_[seat]; }
  const Ownership& OwnershipOfNobody() const { return lone_ownerships_[kNoSeat]; }

  // `field_stake` is what the farmers beside a city gain if it is finished.
  Appraisal AppraiseLine(const FeatureFacts& feature, const Ownership& ownership, const Forecast& forecast,
                         int field_stake) const {
    if (!feature.Complete()) return AppraiseOpenLine(feature.kind, ownership, forecast, field_stake);
    return {Scale(forecast.sure, ownership.owners) + field_stake, forecast.sure, kOne, kOne};
  }
  Appraisal AppraiseOpenLine(FeatureKind kind, const Ownership& ownership, Forecast forecast, int field_stake) const {
    forecast.difficulty += {ownership.risk, 0};
    const int chance = forecast.difficulty.Chance(), earliness = forecast.difficulty.Earliness();
    const int share = ownership.Share(forecast) + ownership.is_free * kinds_[Index(kind)].free_share;
    const int by_chance = Scale(forecast.upside, share) + Scale(field_stake, terms_[Term::kFieldProspects]);
    return {.worth = Scale(forecast.sure, share) + Scale(by_chance, chance) - ownership.cost.Until(earliness),
            .points = forecast.sure + Scale(forecast.upside, chance),
            .chance = chance,
            .earliness = earliness,
            .by_chance = by_chance,
            .by_earliness = ownership.cost.for_ever,
            .difficulty = forecast.difficulty};
  }

  int WorthOfField(const Ownership& ownership, const Forecast& forecast) const {
    const int points =
        Scale(forecast.sure, ownership.Share(forecast)) + Scale(forecast.sure / kFieldRate, ownership.thirds);
    return points + ownership.paid_now - ownership.cost.Until(0) - Scale(farmer_, ownership.presence);
  }

  // What a free feature that is not complete would be worth with a follower of its own, before the follower's cost.
  int ClaimedLine(const Forecast& forecast, int strength, int field_stake) const {
    const int chance = (forecast.difficulty + Difficulty(lone_ownerships_[me_].risk, 0)).Chance();
    const int share = strength == 0 ? 0 : kOne - forecast.exposure + std::min(strength, 3) * forecast.presence;
    return Scale(forecast.sure + Scale(forecast.upside, chance), share) +
           Scale(Scale(field_stake, terms_[Term::kFieldProspects]), chance);
  }
  int ClaimedField(const Forecast& forecast, int strength) const {
    return Scale(forecast.sure, kOne - forecast.exposure + strength * forecast.presence) - farmer_;
  }

  // What the owners of a field gain by each city that is finished beside it.
  int StakeInCities(const Ownership& ownership, const Forecast& forecast) const {
    const int points = ownership.majority.has_barn ? ownership.thirds : kFieldRate * ownership.Share(forecast);
    return Scale(points, terms_[Term::kFieldPoints]);
  }
  // For followers who are on no road, city, field or monastery. The id matters to a prior and in a trap.
  int OfStand(FeatureId id, const Feature& stand) const;

 private:
  static constexpr int kStandingStep = 8;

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

  [[gnu::noinline]] std::pair<int, int> ValuesByTheRules(FeatureFacts line, int tiles) const;
  [[gnu::noinline]] Forecast OfMonasteryByTheRules(const FeatureFacts& monastery, int tiles,
                                                   Difficulty difficulty) const;
  [[gnu::noinline]] Ownership OwnershipOfMany(const Feature& feature) const;
  Ownership OwnershipWithBarns(const Feature& field) const;
  void WeighSeats();
  void WeighFollowers(Seat seat);
  void WeighFeatures(int tiles_left);
  FollowerCost CostOfNthFollower(int held) const;

  Terms terms_;
  Chances chances_;
  int unowned_risk_, rival_risk_, field_reach_, rivalry_, usual_rival_, standing_mask_;
  FigureSet not_lone_;  // Those that do not count as one small follower would.
  OwnFigures own_bigs_, own_mayors_, own_pigs_;

  const State* state_ = nullptr;
  Seat me_ = kNobody;

  // All that the members below them depend on.
  Seat weighed_for_ = kNobody, player_ = kNobody;
  int tiles_left_ = 0, stage_ = -1;
  PerSeat<int32_t> standings_{};  // The scores, in steps, so that the seats' weights seldom change within a turn.
  FigureSet in_hand_;

  PerSeat<int> weights_{};
  SeatPoints lane_weights_;  // The same.
  FollowerCost deployment_{};
  std::array<Ownership, kNoSeat + 1> lone_ownerships_{};  // Of one small follower of each seat, and of none.
  std::array<KindTerms, 4> kinds_{};
  int field_growth_ = 0, farmer_ = 0;
  int field_exposure_ = 0, field_presence_ = 0;  // For each open half-edge, in 1/65536.
};

}  // namespace carcsim::heuristic
