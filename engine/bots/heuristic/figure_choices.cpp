// Choices that put figures on the board, or move them about it.
#include "engine/bots/heuristic/choices.h"
#include "engine/bots/heuristic/places.h"
#include "engine/game/figures.h"

namespace carcsim::heuristic {

int Choices::OfDeploying(Figure figure, SegmentId segment) {
  const Feature& feature = board_.FeatureOf(segment);
  if (state_.KindOf(figure) == FigureKind::kBuilder) {
    return claims_.OfBuilder(feature, survey_.Of(board_.FeatureIdOf(segment)).appraisal.chance);
  }
  if (state_.KindOf(figure) == FigureKind::kShepherd) return OfShepherd(segment);
  if (!kFollowers.Has(figure)) {
    const bool allowed = state_.KindOf(figure) == FigureKind::kPig || claims_.Allows(FeatureKind::kField);
    return allowed ? OfEffect({Verb::kDeploy, figure, segment}) - claims_.Reserve(figure) : kForbidden;
  }
  if (!claims_.MayDeploy()) return kForbidden;
  const int reserve = step_ == Step::kPhantom ? 0 : claims_.Reserve(figure);
  // A follower that comes straight back costs nothing, but the phantom can be a second figure only once.
  if (feature.Complete()) return OfFollowerOn(figure, segment, {}) - (state_.KindOf(figure) == FigureKind::kPhantom);
  return OfFollowerOn(figure, segment, CostOfDeploying()) - reserve;
}

// It is less if another follower comes back in this part.
FollowerCost Choices::CostOfDeploying() {
  if (cost_of_deploying_) return *cost_of_deploying_;
  const auto returns = [&](const Finish& finish) { return finish.feature.Followers().Of(me_).Any(); };
  const bool is_replaced = std::ranges::any_of(Pending().list, returns);
  return *(cost_of_deploying_ = is_replaced ? judge_.CostOfFollower(me_) : judge_.Deployment());
}

// The most that a follower from its hand can be worth on a tower or crown, if the place itself adds `extra`.
int Choices::CeilingOfStands(FeatureKind kind, int extra) {
  const FigureSet able = state_.SpareFollowers(me_) & state_.kinds.AllowedOn(kind);
  if (able.Empty()) return kForbidden;
  int least_reserve = INT_MAX;
  able.ForEachOfOneSeat([&](Figure follower) { least_reserve = std::min(least_reserve, claims_.Reserve(follower)); });
  const int dearer = CostOfDeploying().Until(0) - judge_.CostOfFollower(me_).Until(0);
  return judge_.OfStand(kNoFeature, {{.kind = kind}, FigureSet(able.First())}) + extra - dearer - least_reserve;
}

// The segments of free features that face a cell which an occupied one of their kind faces too. Where barns dwarf all
// else, only theirs count.
void Choices::FindContested(std::bitset<kMaxSegments>& segments) const {
  const FigureSet holders = survey_.counts_cities() ? state_.figures.on_board : state_.All(FigureKind::kBarn);
  for (const std::span<const Layout::End> ends : {survey_.layout().line_ends(), survey_.layout().field_ends()}) {
    std::bitset<kMaxSites> is_faced;
    for (const Layout::End& end : ends) {
      if ((board_.FeatureOf(end.segment).figures & holders).Any()) is_faced.set(Index(end.site));
    }
    for (const Layout::End& end : ends) {
      if (is_faced[Index(end.site)]) segments.set(Index(end.segment));
    }
  }
}

// A portal reaches hundreds of segments. Only two sorts are valued: those that may be joined to an occupied feature,
// and those of the largest features, until one is out of danger.
void Choices::RatePortals(Options options) {
  const auto value = [&](Action option) { return OfDeploying(option.figure, option.segment); };
  if (all_ != nullptr || !terms_.TakesShortCuts()) return AddEach(options, value);
  std::bitset<kMaxSegments> contested, has_safe_spot;
  FindContested(contested);
  const auto size_of = [&](FeatureId id) {
    const Feature& feature = board_[id];
    if (feature.Is(FeatureKind::kField)) return 2 * feature.members.Count() + PopCount(survey_.layout().CitiesOf(id));
    return feature.IsLine() ? feature.segments + feature.pennants - feature.open : 9 - feature.open;
  };
  FixedList<Action, kMaxSegments> firsts;  // One option for each segment.
  {
    decltype(firsts)::Appender list(firsts);
    SegmentId last = kNoSegment;
    for (const Action option : options) list.PushIf(std::exchange(last, option.segment) != option.segment, option);
  }
  std::array<int, Index(FeatureKind::kPrior) + 1> largest{};  // By FeatureKind.
  for (Action& option : firsts) {
    option.value = size_of(board_.FeatureIdOf(option.segment));
    int& most = largest[Index(board_.FeatureOf(option.segment).kind)];
    most = std::max<int>(most, option.value);
  }
  std::array<Rated, largest.size()> best;
  best.fill({{}, INT_MIN});
  for (const Action option : firsts) {
    const FeatureId id = board_.FeatureIdOf(option.segment);
    const int kind = Index(board_[id].kind);
    const bool is_large = 3 * option.value >= 2 * largest[kind] && !has_safe_spot[Index(id)];
    if (!is_large && !contested[Index(option.segment)]) continue;
    if (const int worth = value(option); worth > best[kind].value) best[kind] = {option, worth};
    has_safe_spot[Index(id)] = last_claim_.danger.value_or(0) == 0;
  }
  for (const auto& [first, worth] : best) {
    const Options alike = std::ranges::equal_range(options, first.segment, {}, &Action::segment);
    AddEach(alike, value);
  }
}

// The options come feature by feature, and the segment makes no difference.
void Choices::RateSends(Options options) {
  // So few points do not make up for leaving Carcassonne, where a follower may yet take a field.
  const auto is_trifle = [&](const Feature& feature) {
    return feature.Complete() && !state_.last_round &&
           4 * kOne * carcsim::Value(state_, feature, true) < terms_[Term::kDistrict];
  };
  FeatureId last = kNoFeature;
  std::array<std::optional<int>, 8> values;
  AddEach(options, [&](Action option) {
    const FeatureId id = board_.FeatureIdOf(option.segment);
    if (is_trifle(board_[id])) return -terms_[Term::kDistrict] / 2;
    survey_.Prepare();
    if (std::exchange(last, id) != id) values = {};
    // Followers of one strength are alike.
    std::optional<int>& value =
        values[std::min<size_t>(Strength(state_, option.figure, board_[id]), values.size() - 1)];
    if (!value) value = board_[id].Complete() || claims_.Allows(board_[id].kind) ? OfEffect(option) : kForbidden;
    return *value;
  });
}

int Choices::OfFollowerOn(Figure follower, SegmentId segment, FollowerCost cost) {
  if (!claims_.Allows(board_.FeatureOf(segment).kind)) return kForbidden;
  if (!SpotsMatter(state_)) return OfFollowerHere(follower, segment, cost);
  const SegmentId trap = russian_promos::TrapReaching(state_, segment);
  return trap != kNoSegment ? OfStanding(follower, trap)
                            : OfFollowerHere(follower, segment, cost) + ValueOfSpot(survey_, follower, segment);
}

int Choices::OfFollowerHere(Figure follower, SegmentId segment, FollowerCost cost) {
  const Feature& feature = board_.FeatureOf(segment);
  if (feature.kind <= FeatureKind::kMonastery && !feature.Occupied() && !feature.Complete()) {
    return OfClaiming(follower, segment, cost);
  }
  const int dearer = feature.Complete() ? 0 : cost.Until(0) - judge_.CostOfFollower(me_).Until(0);
  if (feature.kind > FeatureKind::kMonastery) return OfStanding(follower, segment) - dearer;
  return OfEffect({Verb::kDeploy, follower, segment}) - dearer;
}

// What one more follower adds to the risk of a double trap, in the cells that a free road or city faces from `segment`.
int Choices::CostOfSendingOn(Figure follower, SegmentId segment) const {
  if (terms_[Term::kDoubleTrap] == 0) return 0;
  const Site& site = board_.SiteOf(segment);
  int cost = 0;
  for (const Port port : Bits(board_.PortsOf(segment) & kMiddlePorts & ~site.ports)) {
    const Site& cell = board_[board_.SiteAt(site.cell + kTowards[SideOf(port)])];
    if (cell.HasTile() || !judge_.chances().counts().blockable().Has(NeedsOf(board_, cell))) continue;
    FigureSet waiting;
    for (const int number : cell.monasteries) waiting |= board_.FeatureOf(board_.Monastery(number)).figures;
    for (const Port end : Bits(cell.ports & kMiddlePorts)) waiting |= board_.FeatureOf(cell.Across(end)).figures;
    cost += judge_.CostOfWaiting(waiting | FigureSet(follower)) - judge_.CostOfWaiting(waiting);
  }
  return cost;
}

// The options come segment by segment, so what does not depend on the follower is kept from one to the next.
int Choices::OfClaiming(Figure follower, SegmentId segment, FollowerCost cost) {
  const FeatureId id = board_.FeatureIdOf(segment);
  const FeatureNote& note = survey_.Of(id);
  const Site& site = board_.SiteOf(segment);
  LastClaim& last = last_claim_;
  if (last.segment != segment) {
    if (last.segment == kNoSegment || &board_.SiteOf(last.segment) != &site) last.danger.reset();
    last.next_cells.clear();
    const FeatureKind kind = board_[id].kind;
    const PortSet open = state_.figures.On(kind).Any() ? board_.PortsOf(segment) & ~site.ports : 0;
    for (const Port port : Bits((open | open >> 1 | open >> 2) & kMiddlePorts)) {
      const SiteId beside = board_.SiteAt(site.cell + kTowards[SideOf(port)]);
      if (board_[beside].HasTile()) continue;  // An abbey.
      const CellNote& cell = survey_.OfCell(beside);
      last.next_cells.PushIf(cell.kinds.Has(kind), {SideOf(port), NeedsOf(board_, board_[beside]), &cell});
    }
    last.segment = segment;
    last.strength = -1;
    last.forecast = survey_.ForecastOf(id, board_[id]);
  }
  Claim claim = claims_.OfFree(follower, board_[id], last.forecast, 0, note.appraisal.worth);
  if (const int strength = Strength(state_, follower, board_[id]); !last.next_cells.empty()) {
    if (std::exchange(last.strength, strength) != strength) {
      last.contests = claims_.OfJoiningWith(follower, board_[id], note.appraisal.points, note.finished_points,
                                            note.cities, board_.PortsOf(segment), last.next_cells, std::span(&id, 1));
    }
    claim.gain += last.contests;
  }
  const int value = claim.Costing(cost) - CostOfSendingOn(follower, segment);
  if (value <= 0 || !HasExpansions(state_)) return value;
  if (!last.danger) last.danger = dangers_.On(site);
  return Endangered(value, *last.danger);
}

int Choices::OfStanding(Figure follower, SegmentId segment) {
  const Feature& stand = board_.FeatureOf(segment);
  Feature alone = {stand, FigureSet(follower)};
  const int value = judge_.OfStand(board_.FeatureIdOf(segment), alone), index = board_[segment].index;
  if (stand.Is(FeatureKind::kTower)) return value + OfTowerTop(segment);
  if (stand.Is(FeatureKind::kCrown)) {
    const int ahead = (index - Index(state_.wheel.pig) + wheel::kSectors) % wheel::kSectors;
    const int doubled = wheel::SpacesOn(index) == 2 && !stand.Occupied();
    const int in_reach = ahead >= 1 && ahead <= 3;
    return value + Scale(wheel::kCrownPoints * judge_.Fading(Term::kCrown), (3 * doubled + in_reach - 1) * kOne / 4);
  }
  if (!stand.Is(FeatureKind::kDistrict)) return value;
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

int Choices::OfFairyBeside(Figure follower) {
  const FeatureId id = board_.FeatureIdOf(state_.figures.At(follower));
  if (board_[id].Complete()) return princess_dragon::kFairyBonus * kOne;
  const bool finishes = board_[id].kind <= FeatureKind::kMonastery && !board_[id].Is(FeatureKind::kField);
  const int value = OfFairyWaiting(finishes ? survey_.Of(id).appraisal.earliness : 0);
  const int danger = OwnerOf(follower) == me_ ? dangers_.FromDragon(state_.SiteUnder(follower).cell) : 0;
  return danger == 0 ? value : value - Scale(std::min(survey_.ChangeByLosing(follower), 0), danger);
}

int Choices::OfFairyWaiting(int earliness) const {
  return judge_.Fading(Term::kFairy) + princess_dragon::kFairyBonus * earliness / (2 * state_.players);
}

void Choices::RateFairyMoves(Options options) {
  const Figure host = state_.princess_dragon.fairy_beside;
  const int now = host == kNoFigure ? 0 : Scale(OfFairyBeside(host), judge_.WeightOf(OwnerOf(host)));
  const int usual_ceiling = OfFairyWaiting(kOne) - now;
  for (const Action option : options) {
    const bool is_usual =
        !board_.FeatureOf(option.segment).Complete() && dangers_.FromDragon(board_.SiteOf(option.segment).cell) == 0;
    if (!is_usual || !CanSkip(usual_ceiling)) Add(option, OfFairyBeside(option.figure) - now);
  }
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
    const FigureSet in_hand = state_.FollowersInSupply(seat) & state_.kinds.AllowedOn(state_.Tile().crop);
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
    best = std::max(best, std::min(OfBestSwap(other, false), -judge_.CostOfFollower(OwnerOf(other)).Until(0)));
  }
  return best;
}

}  // namespace carcsim::heuristic
