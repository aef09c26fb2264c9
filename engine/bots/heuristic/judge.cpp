#include "engine/bots/heuristic/judge.h"

#include "engine/base/kernel.h"

namespace carcsim::heuristic {

Judge::Judge(const Terms& terms, const Ruleset& rules)
    : terms_(terms),
      chances_(terms, rules),
      unowned_risk_(Chances::CostOfRisk(terms[Term::kUnownedRisk])),
      rival_risk_(Chances::CostOfRisk(terms[Term::kRivalRisk])),
      field_reach_(terms.Count(Term::kFieldReach)),
      rivalry_(Scale(terms[Term::kRivalry], rules.config().players > 2 ? terms[Term::kCrowdRivalry] : kOne)) {}

void Judge::WeighSeats() {
  const State& state = *state_;
  weights_.fill(-rivalry_);
  if (state.players > 2) {
    const SeatSet rivals = state.AllSeats() - SeatSet{me_};
    int best = INT_MIN, total = 0;
    for (const Seat seat : rivals) best = std::max(best, state.scores[seat]);
    for (const Seat seat : rivals) {
      const int behind = std::min(best - state.scores[seat], 1000);
      total += weights_[seat] = std::max(kOne - behind * terms_[Term::kLeaderFocus] / 100, kOne / 8);
    }
    const int scale = rivalry_ * kOne / total;
    for (const Seat seat : rivals) weights_[seat] = -Scale(weights_[seat], scale);
  }
  weights_[me_] = kOne;
  lane_weights_ = {};
  for (Seat seat = 0; seat < state.players; ++seat) lane_weights_ += SeatPoints(seat, weights_[seat]);
}

Absence Judge::AbsenceOfNth(int held) const {
  const int in_hand = chances_.season().follower[held], while_away = Scale(in_hand, terms_[Term::kHandWait]);
  return {in_hand - while_away, while_away + Scale(terms_[Term::kTrapped], chances_.season().trapped_time)};
}

int Judge::OfHand(Seat seat) const {
  const int held = state_->FollowersInSupply(seat).Count(), away = state_->FollowersOnBoard(seat).Count();
  const auto& values = chances_.season().follower;
  const int weight = seat == me_ ? kOne : Scale(weights_[seat], terms_[Term::kRivalHand]);
  int value = away * values[held + 1];
  for (int nth = held + 1; nth <= held + away; ++nth) value -= values[nth];
  return Scale(Scale(value, weight), kOne - terms_[Term::kHandWait] / 2);
}

bool Judge::Begin(const State& state, Seat seat) {
  state_ = &state;
  me_ = seat;
  const int tiles_left = state.pile.Remaining() + state.bazaar.lots.size() + PopCount(state.bazaar.winners.bits());
  const bool has_changed = chances_.CatchUp(state.pile, tiles_left);
  WeighSeats();
  WeighFollowers(tiles_left);
  WeighFeatures(tiles_left);
  return has_changed;
}

void Judge::WeighFollowers(int tiles_left) {
  const State& state = *state_;
  for (Seat other = 0; other < state.players; ++other) {
    const int held = state.FollowersInSupply(other).Count(), weight = weights_[other];
    const int hand_weight = other == me_ ? kOne : Scale(weight, terms_[Term::kRivalHand]);
    const Absence absence = AbsenceOfNth(held + 1);
    absences_[other] = {Scale(absence.at_once, hand_weight), Scale(absence.for_ever, hand_weight)};
    const bool draws_again = state.SeatAfter(other, state.players - state.SeatAfter(state.player)) < tiles_left;
    const int risk = !draws_again ? kHopeless : other == me_ ? 0 : rival_risk_;
    lone_stances_[other] = {weight, weight, risk, absences_[other]};
    if (other == me_) deployment_ = AbsenceOfNth(held);
  }
  own_risk_ = lone_stances_[me_].risk;
  lone_stances_[FigureSet::kNoSeat] = StanceOfNobody();
}

void Judge::WeighFeatures(int tiles_left) {
  const State& state = *state_;
  const Season& season = chances_.season();
  const auto growth = [&](Term term) { return Scale(terms_[term], season.growth_time); };
  const FigureSet in_hand = state.figures.supply & kFollowers;
  const int threat = tiles_left > 0 && (in_hand - FigureSet::OfSeat(me_)).Any();
  const int free_share = (tiles_left > 1 && in_hand.Of(me_).Any()) * terms_[Term::kFreeReturn] - threat * rivalry_;
  kinds_[Index(FeatureKind::kCity)] = {terms_[Term::kCityPoints], growth(Term::kCityGrowth),
                                       threat * Fading(Term::kCityExposure), Fading(Term::kCityPresence),
                                       Scale(free_share, terms_[Term::kFreeCity])};
  kinds_[Index(FeatureKind::kRoad)] = {terms_[Term::kRoadPoints], growth(Term::kRoadGrowth), 0, 0,
                                       Scale(free_share, terms_[Term::kFreeRoad])};
  kinds_[Index(FeatureKind::kMonastery)] = {terms_[Term::kMonasteryPoints], growth(Term::kMonasteryGrowth)};
  field_growth_ = Scale(terms_[Term::kFieldGrowth], season.field_time);
  field_exposure_ = terms_[Term::kFieldExposure] * season.field_time / field_reach_;
  field_presence_ = terms_[Term::kFieldPresence] * season.field_time / field_reach_;
  farmer_ = Fading(Term::kFarmer);
}

std::pair<int, int> Judge::ValuesByTheRules(FeatureFacts line, int tiles) const {
  return {kOne * Value(*state_, line, tiles, false), kOne * Value(*state_, line, tiles, true)};
}

CARCSIM_KERNEL Stance Judge::StanceOfMany(const Feature& feature) const {
  if ((feature.figures & kBarns).Any()) return StanceWithBarns(feature);
  const int mayor = Strength(FigureOf(0, FigureKind::kMayor), feature);
  Stance stance = {.risk = unowned_risk_};
  int highest = 0;
  for (const Seat seat : feature.figures.Seats()) {
    const OwnFigures own = feature.figures.OwnedBy(seat);
    const int count = own.Followers(), mayors = own.Has(FigureKind::kMayor), weight = weights_[seat];
    const int others = count - mayors + own.Has(FigureKind::kBig), strength = others + mayors * mayor;
    stance.presence += weight * (others + mayors * std::min(mayor, 3));
    stance.absence.at_once += count * absences_[seat].at_once;
    stance.absence.for_ever += count * absences_[seat].for_ever;
    if (strength < highest || strength == 0) continue;
    if (strength > highest) {
      highest = strength;
      stance.owners = stance.thirds = 0;
      stance.risk = kHopeless;
    }
    stance.owners += weight;
    stance.thirds += own.Has(FigureKind::kPig) * weight;
    stance.risk = std::min(stance.risk, lone_stances_[seat].risk);
  }
  return stance;
}

// A barn's farmers are paid now, and go home.
inline Stance Judge::StanceWithBarns(const Feature& field) const {
  const FigureSet barns = field.figures & kBarns;
  Stance stance = {.thirds = kBarnRate * WeightOf(barns.Seats())};
  if (field.Followers().Empty()) return stance;
  const int rate = (barns & state_->figures.supply).Any() ? kFieldRate : kJoinedBarnRate;
  for (const Seat seat : Owners(field)) {
    stance.paid_now += weights_[seat] * FieldValue(*state_, field, rate, FieldBonus(field, seat));
  }
  return stance;
}

int Judge::StakeInCities(const Feature& field) const {
  const FigureSet barns = field.figures & kBarns;
  const int points = barns.Any() ? kBarnRate * WeightOf(barns.Seats())
                                 : kFieldRate * StanceOf(field).Share(OfField(0, field.OpenHalfEdges(), 0));
  return Scale(points, terms_[Term::kFieldPoints]);
}

int Judge::OfStand(const Feature& stand) const {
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
    default: break;
  }
  int worth = 0;
  for (const Figure follower : stand.Followers()) {
    const Seat seat = OwnerOf(follower);
    const bool scores = !stand.Is(FeatureKind::kCastle) || Strength(follower, stand) > 0;
    worth += scores * Scale(points, weights_[seat]) - absences_[seat].Until(earliness);
  }
  return worth;
}

}  // namespace carcsim::heuristic
