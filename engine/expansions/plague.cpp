#include "engine/expansions/plague.h"

#include <bitset>

#include "engine/game/figures.h"

namespace carcsim::plague {
namespace {

CarrierSet RegionOf(const Pieces& plague, CarrierSet seeds, CarrierSet within) {
  CarrierSet region = seeds;
  for (CarrierSet fresh = seeds; fresh != 0;) {
    const CarrierSet found = plague.adjacent[std::countr_zero(fresh)] & within & ~region;
    region |= found;
    fresh = (fresh & (fresh - 1)) | found;
  }
  return region;
}

void AddCarrier(State& state, int carrier, SiteId site) {
  Pieces& plague = state.plague;
  const Cell cell = state.board[site].cell;
  CarrierSet adjacent = 0;
  for (const int other : Bits(plague.infectious)) {
    const CarrierSet touches = (state.board[plague.sites[other]].cell - cell).SquaredLength() == 1;
    adjacent |= touches << other;
    plague.adjacent[other] = (plague.adjacent[other] & ~(1U << carrier)) | touches << carrier;
  }
  plague.sites[carrier] = site;
  plague.adjacent[carrier] = adjacent;
  plague.infectious |= 1U << carrier;
  state.board[site].flags.Add(SiteFlag::kInfected);
}

void RemoveCarrier(State& state, int carrier) {
  state.plague.infectious &= ~(1U << carrier);
  state.board[state.plague.sites[carrier]].flags.Remove(SiteFlag::kInfected);
}

void TurnPassive(State& state, int token) {
  state.Count(Event::kOutbreakPassive);
  RemoveCarrier(state, token);
  state.board[state.plague.sites[token]].flags.Add(SiteFlag::kSafe);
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
CarrierSet Spreaders(const State& state) {
  CarrierSet spreaders = 0;
  for (const int carrier : Bits(state.plague.active)) {
    const Site& site = state.board[state.plague.sites[carrier]];
    CarrierSet can_spread = 0;
    for (const Side side : kSides) can_spread |= IsOpenToFleas(state.board[site.Neighbour(side)]);
    spreaders |= can_spread << carrier;
  }
  return spreaders;
}

// Visits the segments that a follower can flee to, until `visit` returns false.
template <typename Visit>
void ForEachRefuge(const State& state, Figure follower, Visit visit) {
  const Board& board = state.board;
  std::bitset<kMaxSegments> seen;
  FixedList<SegmentId, kMaxSegments> reached;
  reached.push_back(state.figures.At(follower));
  seen[Index(reached[0])] = true;
  for (int i = 0; i < reached.size(); ++i) {
    if (i > 0 && !board.SiteOf(reached[i]).Closed() && !visit(reached[i])) return;
    board.ForEachJoined(reached[i], [&](SegmentId next) {
      reached.PushIf(!seen[Index(next)] & !board.SiteOf(next).flags.Has(SiteFlag::kInfected), next);
      seen[Index(next)] = true;
    });
  }
}

}  // namespace

void BreakOut(State& state) {
  state.Count(Event::kOutbreak);
  AddCarrier(state, state.plague.tokens_out++, state.part.site);
  Settle(state);
  state.agenda.Remove(Step::kLiftFlea);
}

void OfferFlights(State& state, Decision& decision) {
  if (state.plague.tokens_out == 0) return;
  const Figures& figures = state.figures;
  const FigureSet mobile =
      figures.On(FeatureKind::kCity) | figures.On(FeatureKind::kRoad) | figures.On(FeatureKind::kField);
  for (const Figure follower : Distinct(state, mobile & state.FollowersOnBoard(state.player))) {
    if (state.FeatureUnder(follower).segments == 1) continue;
    ForEachRefuge(state, follower, [&](SegmentId) {
      decision.Add({Verb::kFlee, follower, figures.At(follower)});
      return false;
    });
  }
  decision.Allow(state.player);
}

void PickFugitive(State& state, Action action) {
  if (action.verb == Verb::kPass) return;
  state.part.picked = action.figure;
  state.Schedule(Step::kFleeTo);
}

void OfferRefuges(State& state, Decision& decision) {
  ForEachRefuge(state, state.part.picked, [&](SegmentId refuge) {
    decision.Add({Verb::kFleeTo, state.part.picked, refuge});
    return true;
  });
  decision.Require(state.player);
}

void Flee(State& state, Action action) {
  state.Count(Event::kPlagueFlight);
  Move(state, action.figure, action.segment);
}

bool IsOpenToFleas(const Site& site) {
  return site.HasTile() &
         !site.flags.HasAny({SiteFlag::kInfected, SiteFlag::kSafe, SiteFlag::kCarcassonne, SiteFlag::kWheel});
}

FigureSet Victims(const State& state, SiteId site) {
  return FiguresOn(state, site) - kBarns - state.figures.On(FeatureKind::kCastle);
}

// PLAGUE-5's four cases, in order.
void OfferFleas(State& state, Decision& decision) {
  Pieces& plague = state.plague;
  const CarrierSet spreaders = Spreaders(state);
  if (spreaders == 0) return;
  if ((plague.infectious & kAllFleas) != kAllFleas) {
    plague.vacated = kNoSite;
    state.Schedule(Step::kFlea);
    return;
  }
  const CarrierSet latent = kAllFleas & ~plague.active, tokens = plague.active & kAllTokens;
  if (latent == 0 && !std::has_single_bit(tokens)) {
    TurnPassive(state, std::countr_zero(tokens));
    Settle(state);
    state.Schedule(Step::kLiftFlea);
    return;
  }
  for (const int flea : Bits(latent != 0 ? latent : kAllFleas)) {
    const bool leaves_target = latent != 0 || (tokens & spreaders) != 0 ||
                               (RegionOf(plague, tokens, plague.infectious & ~(1U << flea)) & spreaders) != 0;
    decision.options.PushIf(leaves_target, AtSite(Verb::kLiftFlea, plague.sites[flea], flea));
  }
  decision.Require(state.player);
}

void LiftFlea(State& state, Action action) {
  const bool was_active = (state.plague.active >> action.value) & 1;
  state.Count(Event::kFleaMoved);
  RemoveCarrier(state, action.value);
  if (was_active) Settle(state);
  state.plague.vacated = action.site;
  state.Schedule(Step::kFlea);
}

void OfferTargets(State& state, Decision& decision) {
  std::bitset<kMaxSites> offered;
  offered[Index(state.plague.vacated)] = true;
  for (const int carrier : Bits(state.plague.active)) {
    const Site& site = state.board[state.plague.sites[carrier]];
    for (const Side side : kSides) {
      const SiteId target = site.Neighbour(side);
      decision.options.PushIf(IsOpenToFleas(state.board[target]) & !offered[Index(target)],
                              AtSite(Verb::kFlea, target));
      offered[Index(target)] = true;
    }
  }
  decision.Require(state.player);
}

void PlaceFlea(State& state, Action action) {
  const FigureSet victims = Victims(state, action.site);
  state.Count(Event::kFleaPlaced);
  state.Count(Event::kPlagueVictim, victims.Count());
  ReturnAll(state, victims);
  AddCarrier(state, std::countr_zero(kAllFleas & ~state.plague.infectious), action.site);
  Settle(state);
}

}  // namespace carcsim::plague
