// Choices that put figures on the board, or move them about it.
#include "engine/bots/heuristic/choices.h"
#include "engine/game/figures.h"

namespace carcsim::heuristic {

int Choices::OfDeploying(Figure figure, SegmentId segment) {
  const Feature& feature = board_.FeatureOf(segment);
  if (KindOf(figure) == FigureKind::kBuilder) {
    return claims_.OfBuilder(feature, survey_.Of(board_.FeatureIdOf(segment)).appraisal.chance);
  }
  if (!kFollowers.Has(figure)) {
    const bool allowed = KindOf(figure) == FigureKind::kPig || claims_.Allows(FeatureKind::kField);
    return allowed ? OfEffect({Verb::kDeploy, figure, segment}) - claims_.Reserve(figure) : kForbidden;
  }
  if (!claims_.MayDeploy()) return kForbidden;
  const int reserve = step_ == Step::kPhantom ? 0 : claims_.Reserve(figure);
  // A follower that comes straight back costs nothing, but the phantom can be a second figure only once.
  if (feature.Complete()) return OfFollowerOn(figure, segment, {}) - (KindOf(figure) == FigureKind::kPhantom);
  const auto returns = [&](const Finish& finish) { return finish.feature.Followers().Of(me_).Any(); };
  const bool is_replaced = std::ranges::any_of(Pending().list, returns);
  return OfFollowerOn(figure, segment, is_replaced ? judge_.AbsenceOf(me_) : judge_.Deployment()) - reserve;
}

int Choices::OfFollowerOn(Figure follower, SegmentId segment, Absence absence) {
  const Feature& feature = board_.FeatureOf(segment);
  if (!claims_.Allows(feature.kind)) return kForbidden;
  if (feature.kind <= FeatureKind::kMonastery && !feature.Occupied() && !feature.Complete()) {
    return OfClaiming(follower, segment, absence);
  }
  const int dearer = feature.Complete() ? 0 : absence.Until(0) - judge_.AbsenceOf(me_).Until(0);
  if (feature.kind > FeatureKind::kMonastery) return OfStanding(follower, segment) - dearer;
  return OfEffect({Verb::kDeploy, follower, segment}) - dearer;
}

// The options come segment by segment, so what does not depend on the follower is kept from one to the next.
int Choices::OfClaiming(Figure follower, SegmentId segment, Absence absence) {
  const FeatureId id = board_.FeatureIdOf(segment);
  const FeatureNote& note = survey_.Of(id);
  const Site& site = board_.SiteOf(segment);
  LastClaim& last = last_claim_;
  if (last.segment != segment) {
    if (last.segment == kNoSegment || &board_.SiteOf(last.segment) != &site) {
      last.danger = HasBonuses(state_) ? Danger(site) : 0;
      last.outskirts.clear();
      for (const Side side : kSides) {
        if (site.Neighbour(side) != kNoSite) continue;
        const Site& beside = board_[board_.SiteAt(site.cell + kTowards[side])];
        const CellNote& cell = survey_.OfCell(beside.slot);
        last.outskirts.PushIf(!cell.lines.empty() | !cell.fields.empty(), {side, NeedsOf(board_, beside), &cell});
      }
    }
    last.segment = segment;
    last.forecast = survey_.ForecastOf(id, board_[id]);
  }
  Claim claim = claims_.OfFree(follower, board_[id], last.forecast, note.field_stake, note.appraisal.worth);
  if (const PortSet ports = board_.PortsOf(segment); !last.outskirts.empty()) {
    const Feature claimed = {board_[id], FigureSet(follower), board_[id].members};
    claim.gain +=
        claims_.OfJoining(claimed, note.appraisal.points, note.cities, ports, last.outskirts, std::span(&id, 1));
  }
  const int value = claim.Costing(absence);
  return value > 0 ? Scale(value, kOne - last.danger) : value;
}

int Choices::OfStanding(Figure follower, SegmentId segment) {
  const Feature& stand = board_.FeatureOf(segment);
  Feature alone = {stand, FigureSet(follower)};
  const int value = judge_.OfStand(alone), index = board_[segment].index;
  if (stand.Is(FeatureKind::kTower)) return value + OfTowerTop(segment);
  if (stand.Is(FeatureKind::kCrown)) {
    const int ahead = (index - Index(state_.wheel.pig) + wheel::kSectors) % wheel::kSectors;
    const int doubled = wheel::SpacesOn(index) == 2 && !stand.Occupied();
    const int in_reach = ahead >= 1 && ahead <= 3;
    return value + Scale(wheel::kCrownPoints * judge_.Fading(Term::kCrown), (3 * doubled + in_reach - 1) * kOne / 4);
  }
  // Cities and fields pay most, and a second follower in a district has less left to take.
  const FeatureKind serves = count::Serves(state_, segment);
  if (!claims_.Allows(serves)) return kForbidden;
  const int quarters = (serves == FeatureKind::kField || serves == FeatureKind::kCity ? 0 : -2) -
                       stand.figures.Of(me_).Count() +
                       (serves == FeatureKind::kField ? 1 - 3 * judge_.time() / kOne : 0);
  return value + terms_[Term::kDistrict] * quarters / 4;
}

int Choices::OfFlight(Figure follower) {
  int sum = 0;
  for (int distance = 1; distance <= flier::kLongestFlight; ++distance) {
    const SiteId target = flier::TargetAt(state_, distance);
    if (target == kNoSite) continue;
    int best = INT_MIN;
    board_.ForEachSegmentOn(board_[target], [&](SegmentId segment) {
      if (flier::CanLand(state_, follower, segment)) best = std::max(best, OfDeploying(follower, segment));
    });
    sum += best == INT_MIN ? 0 : best;
  }
  return sum / flier::kLongestFlight;
}

int Choices::OfFairy(Figure host) {
  const auto beside = [&](Figure follower) {
    const FeatureId id = board_.FeatureIdOf(state_.figures.At(follower));
    const bool finishes = board_[id].kind <= FeatureKind::kMonastery && !board_[id].Is(FeatureKind::kField);
    const int soon = finishes ? survey_.Of(id).appraisal.earliness : 0;
    if (board_[id].Complete()) return princess_dragon::kFairyBonus * kOne;
    int value = judge_.Fading(Term::kFairy) + princess_dragon::kFairyBonus * soon / (2 * state_.players);
    if (state_.princess_dragon.dragon == kNoSite || OwnerOf(follower) != me_) return value;
    const int near = Nearness(state_.SiteUnder(follower).cell - board_[state_.princess_dragon.dragon].cell);
    if (near > 0)
      value -= Scale(std::min(survey_.ChangeByLosing(follower), 0), Scale(near, terms_[Term::kDragonDanger]));
    return value;
  };
  if (!fairy_now_) {
    const Figure now = state_.princess_dragon.fairy_beside;
    const bool counts = now != kNoFigure;
    fairy_now_ = counts ? Scale(beside(now), judge_.WeightOf(OwnerOf(now))) : 0;
  }
  return beside(host) - *fairy_now_;
}

// A castle that lies beside something large and promising is worth more than the usual one.
int Choices::OfCastle(Action option) {
  const castles::Castle castle = castles::Plan(board_, board_.FeatureIdOf(option.segment));
  int best = 0;
  for (int16_t y = castle.north_west.y; y <= castle.south_east.y; ++y) {
    for (int16_t x = castle.north_west.x; x <= castle.south_east.x; ++x) {
      if (board_.TileAt({x, y}) == kNoSite) continue;
      board_.ForEachSegmentOn(board_[board_.TileAt({x, y})], [&](SegmentId segment) {
        const Feature& feature = board_.FeatureOf(segment);
        if (!feature.Occupied() || feature.Complete() || feature.kind > FeatureKind::kMonastery) return;
        const Appraisal& appraisal = survey_.Of(board_.FeatureIdOf(segment)).appraisal;
        best = std::max(best, Scale(appraisal.points, appraisal.chance));
      });
    }
  }
  return OfEffect(option) + best - judge_.Fading(Term::kCastle) / 2;
}

int Choices::OfCount(SegmentId district) const {
  const auto held_back = [&](SegmentId where) {
    int weight = 0;
    for (const Figure follower : board_.FeatureOf(where).figures) weight += judge_.WeightOf(OwnerOf(follower));
    return Scale(terms_[Term::kDistrict], weight);
  };
  return held_back(state_.count.districts[Index(state_.count.count)]) - held_back(district);
}

// Each player is taken to do what is best for them, as it sees things.
int Choices::OfCropCircle(crop_circles::Choice choice) {
  int value = 0;
  for (const Seat seat : state_.AllSeats()) {
    const int sign = seat == me_ ? 1 : -1;
    const FigureSet in_hand = state_.FollowersInSupply(seat) & FollowersAllowedOn(state_.Tile().crop);
    const bool adds = choice == crop_circles::Choice::kAdd;
    int best = adds ? 0 : INT_MIN;
    for (const Figure follower : crop_circles::Concerned(state_, seat)) {
      if (adds && in_hand.Empty()) break;
      const int change = adds ? OfEffect({Verb::kCropAdd, in_hand.First(), state_.figures.At(follower)})
                              : survey_.ChangeByLosing(follower);
      best = std::max(best, sign * change);
    }
    value += best == INT_MIN ? 0 : sign * best;
  }
  return value;
}

int Choices::OfSwap(Figure own, Figure other) {
  if (!claims_.Allows(state_.FeatureUnder(other).kind)) return kForbidden;
  if (state_.figures.supply.Has(own) && !claims_.MayDeploy()) return kForbidden;
  Effect effect(state_);
  effect.Swap(own, other);
  return Of(effect) - (state_.figures.supply.Has(own) ? claims_.Reserve(own) : 0);
}

int Choices::OfBestSwap(Figure other, bool from_supply) {
  int best = kForbidden;
  for (const Figure own : SwapPartners(state_, me_, other, from_supply)) best = std::max(best, OfSwap(own, other));
  return best;
}

int Choices::OfPorxada(la_porxada::Choice choice) {
  if (choice == la_porxada::Choice::kBonus) {
    const FeatureId id = board_.FeatureIdOf(state_.TileSite().first_segment);
    const bool will_claim = !board_[id].Occupied() && state_.FollowersInSupply(me_).Any();
    const int weight = will_claim ? kOne : judge_.WeightOf(board_[id].Followers().Seats());
    return Scale(Scale(terms_[Term::kPrivilege], weight), survey_.Of(id).appraisal.chance);
  }
  // The other player may refuse, at the price of a follower.
  int best = kForbidden;
  for (const Figure other : la_porxada::Targets(state_)) {
    best = std::max(best, std::min(OfBestSwap(other, false), -judge_.AbsenceOf(OwnerOf(other)).Until(0)));
  }
  return best;
}

}  // namespace carcsim::heuristic
