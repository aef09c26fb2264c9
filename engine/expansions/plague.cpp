#include "engine/expansions/plague.h"

#include <algorithm>
#include <utility>

#include "engine/game/figures.h"

namespace carcsim::plague {
namespace {

// It stops growing once it holds any of `goals`.
CarrierSet RegionOf(const Pieces& plague, CarrierSet seeds, CarrierSet within, CarrierSet goals = 0) {
  CarrierSet region = seeds;
  for (CarrierSet fresh = seeds; fresh != 0 && (region & goals) == 0;) {
    const CarrierSet found = plague.adjacent[std::countr_zero(fresh)] & within & ~region;
    region |= found;
    fresh = (fresh & (fresh - 1)) | found;
  }
  return region;
}

CarrierSet CarrierOn(const Site& site) { return (1U << site.carrier) >> 1; }

// Tells the carriers beside a tile whether it is open to fleas. Returns them.
CarrierSet ShowToCarriers(State& state, const Site& site) {
  const CarrierSet is_open = -CarrierSet{IsOpenToFleas(site)};
  CarrierSet beside = 0;
#pragma GCC unroll 4
  for (int side = 0; side < 4; ++side) {
    const CarrierSet carrier = CarrierOn(state.board[site.Neighbour(static_cast<Side>(side))]);
    CarrierSet& facing = state.plague.can_spread[Opposite(static_cast<Side>(side))];
    facing = (facing & ~carrier) | (carrier & is_open);
    beside |= carrier;
  }
  return beside;
}

void AddCarrier(State& state, int carrier, SiteId id) {
  Pieces& plague = state.plague;
  Site& site = state.board[id];
  const CarrierSet added = 1U << carrier;
  site.flags.Add(SiteFlag::kInfected);
  site.carrier = carrier + 1;
  plague.sites[carrier] = id;
  plague.cells[carrier] = site.cell;
  plague.infectious |= added;
  plague.adjacent[carrier] = ShowToCarriers(state, site);
  for (const int other : Bits(plague.adjacent[carrier])) plague.adjacent[other] |= added;
#pragma GCC unroll 4
  for (int side = 0; side < 4; ++side) {
    const CarrierSet is_open = IsOpenToFleas(state.board[site.Neighbour(static_cast<Side>(side))]);
    plague.can_spread[side] = (plague.can_spread[side] & ~added) | is_open << carrier;
  }
}

void RemoveCarrier(State& state, int carrier) {
  Pieces& plague = state.plague;
  Site& site = state.board[plague.sites[carrier]];
  site.flags.Remove(SiteFlag::kInfected);
  site.carrier = 0;
  plague.infectious &= ~(1U << carrier);
  plague.active &= plague.infectious;
  for (const int other : Bits(ShowToCarriers(state, site))) plague.adjacent[other] &= plague.infectious;
}

void TurnPassive(State& state, int token) {
  state.Count(Event::kOutbreakPassive);
  state.board[state.plague.sites[token]].flags.Add(SiteFlag::kSafe);
  RemoveCarrier(state, token);
}

// PLAGUE-3.
void Settle(State& state) {
  Pieces& plague = state.plague;
  CarrierSet superseded = 0, reached = 0;
  for (CarrierSet tokens = plague.infectious & kAllTokens; tokens != 0;) {
    const CarrierSet highest = std::bit_floor(tokens);
    const CarrierSet region = RegionOf(plague, highest, plague.infectious);
    superseded |= region & kAllTokens & ~highest;
    reached |= region;
    tokens &= ~region;
  }
  for (const int token : Bits(superseded)) TurnPassive(state, token);
  plague.active = superseded == 0 ? reached : RegionOf(plague, plague.infectious & kAllTokens, plague.infectious);
}

// The active carriers that have a target beside them.
CarrierSet Spreaders(const Pieces& plague) {
  return plague.active & (plague.can_spread[0] | plague.can_spread[1] | plague.can_spread[2] | plague.can_spread[3]);
}

// The fleas that can be lifted and leave a target. Only those between the token and its nearest one are in doubt.
CarrierSet FleasToSpare(const Pieces& plague, CarrierSet token, CarrierSet spreaders) {
  CarrierSet spare = kAllFleas;
  for (const int flea : Bits(RegionOf(plague, token, plague.infectious, spreaders) & kAllFleas)) {
    const CarrierSet others = plague.infectious & ~(1U << flea);
    if ((RegionOf(plague, token, others, spreaders) & spreaders) == 0) spare &= others;
  }
  return spare;
}

// Calls visit(segment, is_refuge) for those that a follower could reach, nearest first, until it returns false.
template <typename Visit>
void Explore(const State& state, Figure follower, Visit visit) {
  const Board& board = state.board;
  std::array<bool, kMaxSegments> seen;
  std::fill_n(seen.begin(), board.SegmentCount(), false);
  std::array<SegmentId, kMaxSegments + 1> reached;
  reached[0] = state.figures.At(follower);
  seen[Index(reached[0])] = true;
  for (int i = 0, count = 1; i < count; ++i) {
    const Site& site = board.SiteOf(reached[i]);
    if (!visit(reached[i], (i > 0) & !site.Closed())) return;
    if (site.flags.Has(SiteFlag::kInfected) && i > 0) continue;
    board.ForEachJoined(reached[i], [&](SegmentId next) {
      reached[count] = next;
      count += !std::exchange(seen[Index(next)], true);
    });
  }
}

[[gnu::noinline]] bool FindsRefuge(const State& state, Figure follower) {
  bool found = false;
  Explore(state, follower, [&](SegmentId /*segment*/, bool is_refuge) { return !(found = is_refuge); });
  return found;
}

// Nearly always the first tile that it is joined to settles this.
bool HasRefuge(const State& state, Figure follower) {
  const Board& board = state.board;
  const SegmentId segment = state.figures.At(follower);
  const Site& site = board.SiteOf(segment);
  const unsigned joined = board.PortsOf(segment) & site.ports;
  const bool is_beside = (joined != 0) & !board[site.Neighbour(SideOf(std::countr_zero(joined | 1 << 15)))].Closed();
  if (is_beside != (board.FeatureOf(segment).segments > 1)) [[unlikely]]
    return FindsRefuge(state, follower);
  return is_beside;
}

}  // namespace

void NoteTile(State& state) { ShowToCarriers(state, state.TileSite()); }

void BreakOut(State& state) {
  state.Count(Event::kOutbreak);
  AddCarrier(state, state.plague.tokens_out++, state.part.site);
  Settle(state);
  state.agenda.Remove(Step::kLiftFlea);
  state.turn.spread_plague = true;
}

void OfferFlights(State& state, Decision& decision) {
  if (state.plague.tokens_out == 0) return;
  const Figures& figures = state.figures;
  FigureSet mobile =
      (figures.On(FeatureKind::kCity) | figures.On(FeatureKind::kRoad) | figures.On(FeatureKind::kField)) & kFollowers;
  if (state.Has(Variant::kAnyFigureFlees))
    mobile |= figures.on_board - kFollowers - state.All(FigureKind::kBarn) - figures.On(FeatureKind::kCastle);
  Distinct(state, mobile.Of(state.player)).ForEachOfOneSeat([&](Figure follower) {
    decision.options.PushIf(HasRefuge(state, follower), {Verb::kFlee, follower, figures.At(follower)});
  });
  decision.Allow(state.player);
}

void PickFugitive(State& state, Action action) {
  if (action.verb == Verb::kPass) return;
  state.part.picked = action.figure;
  state.Schedule(Step::kFleeTo);
}

void OfferRefuges(State& state, Decision& decision) {
  {
    Decision::Options::Appender list(decision.options);
    Explore(state, state.part.picked, [&, follower = state.part.picked](SegmentId segment, bool is_refuge) {
      list.PushIf(is_refuge, {Verb::kFleeTo, follower, segment});
      return true;
    });
  }
  decision.Require(state.player);
}

void Flee(State& state, Action action) {
  state.Count(Event::kPlagueFlight);
  Move(state, action.figure, action.segment);
}

FigureSet Victims(const State& state, SiteId site) {
  return FiguresOn(state, site) - state.All(FigureKind::kBarn) - state.figures.On(FeatureKind::kCastle);
}

// PLAGUE-5's four cases, in order.
void OfferFleas(State& state, Decision& decision) {
  Pieces& plague = state.plague;
  const CarrierSet spreaders = Spreaders(plague);
  if (spreaders == 0 || (state.turn.spread_plague && state.Has(Variant::kOneFleaInTurn))) return;
  if ((plague.infectious & kAllFleas) != kAllFleas) {
    plague.vacated = kNoSite;
    state.Schedule(Step::kFlea);
    return;
  }
  const CarrierSet latent = kAllFleas & ~plague.active, tokens = plague.active & kAllTokens;
  if (latent == 0 && !HasOneBit(tokens)) {
    TurnPassive(state, std::countr_zero(tokens));
    Settle(state);
    state.Schedule(Step::kLiftFlea);
    return;
  }
  for (const int flea : Bits(latent != 0 ? latent : FleasToSpare(plague, tokens, spreaders))) {
    decision.Add(AtSite(Verb::kLiftFlea, plague.sites[flea], flea));
  }
  decision.Require(state.player);
}

void LiftFlea(State& state, Action action) {
  const bool was_active = (state.plague.active >> action.value) & 1;
  state.Count(Event::kFleaMoved);
  RemoveCarrier(state, action.value);
  if (was_active && !HasOneBit(state.plague.adjacent[action.value])) Settle(state);
  state.plague.vacated = action.site;
  state.Schedule(Step::kFlea);
}

void OfferTargets(State& state, Decision& decision) {
  std::array<bool, kMaxSites> offered;
  std::fill_n(offered.begin(), state.board.SiteCount(), false);
  offered[Index(state.plague.vacated)] = true;
  const Pieces& plague = state.plague;
  // Side by side, two in a word.
  for (const Side first : {kNorth, kSouth}) {
    Decision::Options::Appender list(decision.options);
    const uint64_t second = plague.active & plague.can_spread[first + 1];
    for (const int bit : Bits((plague.active & plague.can_spread[first]) | second << 32)) {
      const SiteId target = state.board[plague.sites[bit % 32]].Neighbour(static_cast<Side>(first + bit / 32));
      list.PushIf(!std::exchange(offered[Index(target)], true), AtSite(Verb::kFlea, target));
    }
  }
  decision.Require(state.player);
}

void PlaceFlea(State& state, Action action) {
  const FigureSet victims = Victims(state, action.site);
  state.turn.spread_plague = true;
  state.Count(Event::kFleaPlaced);
  state.Count(Event::kPlagueVictim, victims.Count());
  ReturnAll(state, victims);
  Pieces& plague = state.plague;
  const int flea = std::countr_zero(kAllFleas & ~plague.infectious);
  AddCarrier(state, flea, action.site);
  plague.active |= 1U << flea;
  const bool may_link_regions = !HasOneBit(plague.adjacent[flea]) && ((plague.adjacent[flea] & ~plague.active) != 0 ||
                                                                      !HasOneBit(plague.active & kAllTokens));
  if (may_link_regions) Settle(state);
}

}  // namespace carcsim::plague
