#include "engine/bots/heuristic/judge.h"

#include "engine/base/kernel.h"
#include "engine/expansions/monasteries.h"

namespace carcsim::heuristic {

Judge::Judge(const Terms& terms, const Ruleset& rules)
    : terms_(terms),
      chances_(terms, rules),
      unowned_risk_(Chances::CostOfRisk(terms[Term::kUnownedRisk])),
      rival_risk_(Chances::CostOfRisk(terms[Term::kRivalRisk])),
      field_reach_(terms.Count(Term::kFieldReach)),
      rivalry_(Scale(terms[Term::kRivalry], rules.config().players > 2 ? terms[Term::kCrowdRivalry] : kOne)),
      usual_rival_(-rivalry_ / std::max(rules.config().players - 1, 1)),
      standing_mask_(rules.config().players > 2 ? -kStandingStep : 0),
      not_lone_(rules.kinds().All(FigureKind::kBig) | rules.kinds().All(FigureKind::kMayor) |
                rules.kinds().All(FigureKind::kBarn)),
      own_bigs_(rules.kinds().All(FigureKind::kBig).OwnedBy(0)),
      own_mayors_(rules.kinds().All(FigureKind::kMayor).OwnedBy(0)),
      own_pigs_(rules.kinds().All(FigureKind::kPig).OwnedBy(0)) {
  lone_ownerships_[kNoSeat] = {.risk = unowned_risk_, .is_free = true};
}

void Judge::WeighSeats() {
  const State& state = *state_;
  weights_.fill(-rivalry_);
  if (state.players > 2) {
    const SeatSet rivals = state.AllSeats() - SeatSet{me_};
    int best = INT_MIN, total = 0;
    for (const Seat seat : rivals) best = std::max(best, standings_[seat]);
    for (const Seat seat : rivals) {
      const int behind = std::min(best - standings_[seat], 1000);
      total += weights_[seat] = std::max(kOne - behind * terms_[Term::kLeaderFocus] / 100, kOne / 8);
    }
    const int scale = rivalry_ * kOne / total;
    for (const Seat seat : rivals) weights_[seat] = -Scale(weights_[seat], scale);
  }
  weights_[me_] = kOne;
  lane_weights_ = SeatPoints(weights_);
}

FollowerCost Judge::CostOfNthFollower(int held) const {
  const int in_hand = chances_.timing().follower[held], while_away = Scale(in_hand, terms_[Term::kHandWait]);
  return {in_hand - while_away, while_away + chances_.timing().trapped};
}

int Judge::OfHand(Seat seat) const {
  const int held = state_->FollowersInSupply(seat).Count(), away = state_->FollowersOnBoard(seat).Count();
  const auto& values = chances_.timing().follower;
  const int weight = seat == me_ ? kOne : Scale(weights_[seat], terms_[Term::kRivalHand]);
  int value = away * values[held + 1];
  for (int nth = held + 1; nth <= held + away; ++nth) value -= values[nth];
  return Scale(Scale(value, weight), kOne - terms_[Term::kHandWait] / 2);
}

CARCSIM_KERNEL void Judge::Prepare() {
  const State& state = *state_;
  const int tiles_left =
      state.pile.Remaining() + state.hands.held + state.bazaar.lots.size() + PopCount(state.bazaar.winners.bits());
  chances_.CatchUp(state.pile, tiles_left);
  int differences = me_ ^ weighed_for_;
#pragma GCC unroll 8
  for (Seat seat = 0; seat < kMaxPlayers; ++seat) {
    const int standing = state.scores[seat] & standing_mask_;
    differences |= standing ^ std::exchange(standings_[seat], standing);
  }
  const bool seats_differ = differences != 0;
  const bool turns_differ = seats_differ || tiles_left != tiles_left_ || state.player != player_;
  const FigureSet in_hand = state.figures.supply & kFollowers;
  if (!turns_differ && in_hand == in_hand_) return;
  const SeatSet changed = turns_differ ? state.AllSeats() : ((in_hand - in_hand_) | (in_hand_ - in_hand)).Seats();
  const bool holders_differ = turns_differ || in_hand.Seats() != in_hand_.Seats();
  if (stage_ != chances_.timing().stage) terms_.MoveTo(stage_ = chances_.timing().stage);
  weighed_for_ = me_;
  tiles_left_ = tiles_left;
  in_hand_ = in_hand;
  player_ = state.player;
  if (seats_differ) WeighSeats();
  for (const Seat seat : changed) WeighFollowers(seat);
  if (holders_differ) WeighFeatures(tiles_left);
}

void Judge::WeighFollowers(Seat seat) {
  const State& state = *state_;
  const int held = in_hand_.OwnedBy(seat).Followers(), weight = weights_[seat];
  const bool draws_again =
      tiles_left_ >= state.players || state.SeatAfter(seat, state.players - state.SeatAfter(player_)) < tiles_left_;
  const FollowerCost cost = CostOfNthFollower(held + 1);
  Ownership& ownership = lone_ownerships_[seat];
  ownership.owners = ownership.presence = weight;
  if (seat == me_) {
    ownership.risk = draws_again ? 0 : kHopeless;
    ownership.cost = cost;
    ownership.majority = {.mine = 1};
    deployment_ = CostOfNthFollower(held);
    return;
  }
  const int hand_weight = Scale(weight, terms_[Term::kRivalHand]);
  ownership.risk = draws_again ? rival_risk_ : kHopeless;
  ownership.cost = {Scale(cost.at_once, hand_weight), Scale(cost.for_ever, hand_weight)};
  ownership.majority = {0, 1, SeatSet{seat}, false, weight};
}

void Judge::WeighFeatures(int tiles_left) {
  const State& state = *state_;
  const Timing& timing = chances_.timing();
  const auto growth = [&](Term term) { return Scale(terms_[term], timing.growth_time); };
  const FigureSet in_hand = state.figures.supply & kFollowers;
  const int threat = tiles_left > 0 && (in_hand - FigureSet::OfSeat(me_)).Any();
  const int free_share = (tiles_left > 1 && in_hand.Of(me_).Any()) * terms_[Term::kFreeReturn] - threat * rivalry_;
  kinds_[Index(FeatureKind::kCity)] = {terms_[Term::kCityPoints],
                                       growth(Term::kCityGrowth),
                                       threat * Fading(Term::kCityExposure),
                                       Fading(Term::kCityPresence),
                                       Scale(free_share, terms_[Term::kFreeCity]),
                                       growth(Term::kCitySpread)};
  kinds_[Index(FeatureKind::kRoad)] = {terms_[Term::kRoadPoints], growth(Term::kRoadGrowth), 0, 0,
                                       Scale(free_share, terms_[Term::kFreeRoad])};
  kinds_[Index(FeatureKind::kMonastery)] = {terms_[Term::kMonasteryPoints], growth(Term::kMonasteryGrowth)};
  field_growth_ = Scale(terms_[Term::kFieldGrowth], timing.field_time);
  field_exposure_ = terms_[Term::kFieldExposure] * timing.field_time / field_reach_;
  field_presence_ = terms_[Term::kFieldPresence] * timing.field_time / field_reach_;
  farmer_ = Fading(Term::kFarmer);
}

std::pair<int, int> Judge::ValuesByTheRules(FeatureFacts line, int tiles) const {
  return {kOne * Value(*state_, line, tiles, false), kOne * Value(*state_, line, tiles, true)};
}

CARCSIM_KERNEL Ownership Judge::OwnershipOfMany(const Feature& feature) const {
  if ((feature.figures & state().All(FigureKind::kBarn)).Any()) return OwnershipWithBarns(feature);
  const int mayor = Strength(FigureKind::kMayor, feature);
  Ownership ownership = {.risk = unowned_risk_};
  int highest = 0;
  for (const Seat seat : feature.figures.Seats()) {
    const OwnFigures own = feature.figures.OwnedBy(seat);
    const int count = own.Followers(), mayors = own.Count(own_mayors_), weight = weights_[seat];
    const int others = count - mayors + own.Count(own_bigs_), strength = others + mayors * mayor;
    ownership.presence += weight * (others + mayors * std::min(mayor, 3));
    ownership.cost.at_once += count * CostOfFollower(seat).at_once;
    ownership.cost.for_ever += count * CostOfFollower(seat).for_ever;
    Majority& majority = ownership.majority;
    if (seat == me_) {
      majority.mine = strength;
    } else if (strength > majority.rivals) {
      majority = {majority.mine, int8_t(strength), SeatSet{seat}, false, weight};
    } else if (strength == majority.rivals && strength > 0) {
      majority.rival_weight += weight;
    }
    if (strength < highest || strength == 0) continue;
    if (strength > highest) {
      highest = strength;
      ownership.owners = ownership.thirds = 0;
      ownership.risk = kHopeless;
    }
    ownership.owners += weight;
    ownership.thirds += own.HasAny(own_pigs_) * weight;
    ownership.risk = std::min(ownership.risk, lone_ownerships_[seat].risk);
  }
  return ownership;
}

// A barn's farmers are paid now, and go home.
inline Ownership Judge::OwnershipWithBarns(const Feature& field) const {
  const FigureSet barns = field.figures & state().All(FigureKind::kBarn);
  Ownership ownership = {.thirds = kBarnRate * WeightOf(barns.Seats()), .majority = {.has_barn = true}};
  if (field.Followers().Empty()) return ownership;
  const int rate = (barns & state_->figures.supply).Any() ? state_->field_rate : kJoinedBarnRate;
  for (const Seat seat : Owners(state(), field)) {
    ownership.paid_now += weights_[seat] * FieldValue(*state_, field, rate, FieldBonus(state(), field, seat));
  }
  return ownership;
}

Forecast Judge::OfMonasteryByTheRules(const FeatureFacts& monastery, int tiles, Difficulty difficulty) const {
  const KindTerms& kind = kinds_[Index(FeatureKind::kMonastery)];
  const int now = ValuesOf(monastery, tiles).first;
  const auto [surrounded, finished] = ValuesOf(monastery, tiles + monastery.open);
  const int sure = now + Scale(surrounded - now, kind.growth);
  return {Scale(sure, kind.points), Scale(finished - sure, kind.points), difficulty};
}

int Judge::OfStand(FeatureId id, const Feature& stand) const {
  const Site& site = state_->board.SiteOf(static_cast<SegmentId>(id));
  int points = 0, earliness = 0;
  switch (stand.kind) {
    case FeatureKind::kCastle:
      points = Fading(Term::kCastle);
      earliness = kOne / 2;
      break;
    case FeatureKind::kDistrict:
      points = state_->last_round ? 0 : terms_[Term::kDistrict];
      earliness = kOne / 3;
      break;
    case FeatureKind::kCrown:
      points = wheel::kCrownPoints * Fading(Term::kCrown);
      earliness = kOne / 3;
      break;
    case FeatureKind::kAcrobats:
      points = big_top::kAcrobatPoints * terms_[Term::kAcrobat];
      earliness = time() / 2;
      break;
    case FeatureKind::kPrior:
      points = kOne * monasteries::ValueOfPrior(*state_, site) + Fading(Term::kPriorGrowth);
      break;
    case FeatureKind::kTrap:
      points = -kOne * russian_promos::kVodyanoyPenalty * site.flags.Has(SiteFlag::kVodyanoy);
      break;
    default: break;
  }
  int worth = 0;
  for (const Figure follower : stand.Followers()) {
    const Seat seat = OwnerOf(follower);
    const bool scores = !stand.Is(FeatureKind::kCastle) || Strength(state(), follower, stand) > 0;
    worth += scores * Scale(points, weights_[seat]) - CostOfFollower(seat).Until(earliness);
  }
  return worth;
}

}  // namespace carcsim::heuristic
