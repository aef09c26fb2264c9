#include "engine/game/deployment.h"

#include <optional>

#include "engine/base/kernel.h"
#include "engine/expansions/abbot.h"
#include "engine/expansions/festival.h"
#include "engine/expansions/labyrinth.h"
#include "engine/expansions/monasteries.h"
#include "engine/expansions/phantom.h"
#include "engine/game/figures.h"

namespace carcsim {
namespace {

// A volcano or an outbreak is the action.
bool ActionIsForced(const State& state) {
  const TileType& tile = state.Tile();
  return tile.Has(Mark::kOutbreak) || (tile.Has(Mark::kVolcano) && !state.Has(Variant::kFreeVolcanoAction));
}

int CountSpots(const State& state, FigureSet followers) {
  int count = 0;
  state.board.ForEachSegmentOn(state.TileSite(), [&](SegmentId segment) {
    count += IsFreeSpot(state, segment) * (followers & FollowersAllowedAt(state, segment)).Count();
  });
  return count;
}

// The number of options, for the kinds that have many; for the others, nothing.
std::optional<int> CountActions(const State& state, FigureSet followers, ActionKind kind) {
  const auto able = [&](FeatureKind stand) { return (followers & state.kinds.AllowedOn(stand)).Count(); };
  switch (kind) {
    case ActionKind::kSpot: return CountSpots(state, followers);
    case ActionKind::kFairy: return princess_dragon::FairyHosts(state).Count();
    case ActionKind::kTowerTop: return PopCount(tower::FreeTops(state)) * able(FeatureKind::kTower);
    case ActionKind::kTowerPiece: return PopCount(tower::RaisableTowers(state));
    case ActionKind::kCrown: return PopCount(wheel::FreeCrowns(state)) * able(FeatureKind::kCrown);
    default: return std::nullopt;
  }
}

inline void OfferKind(const State& state, Decision& decision, FigureSet followers, ActionKind kind) {
  switch (kind) {
    case ActionKind::kSpot: return OfferSpotsOnTile(state, decision, followers);
    case ActionKind::kHelper: return traders_builders::OfferHelpers(state, decision);
    case ActionKind::kBarn: return abbey_mayor::OfferBarn(state, decision);
    case ActionKind::kFairy: return princess_dragon::OfferFairy(state, decision);
    case ActionKind::kPrincess: return princess_dragon::OfferPrincess(state, decision);
    case ActionKind::kPortal: return princess_dragon::OfferPortal(state, decision, followers);
    case ActionKind::kTowerTop: return tower::OfferTops(state, decision, followers);
    case ActionKind::kTowerPiece: return tower::OfferPieces(state, decision);
    case ActionKind::kFlight: return flier::OfferFlights(decision, followers);
    case ActionKind::kFestival: return festival::OfferReturns(state, decision);
    case ActionKind::kBuilding: return little_buildings::OfferBuildings(state, decision);
    case ActionKind::kCrown: return wheel::OfferCrowns(state, decision, followers);
    case ActionKind::kShepherd: return sheep::OfferShepherd(state, decision);
    case ActionKind::kRecall: return abbot::OfferRecalls(state, decision);
    case ActionKind::kAcrobat: return big_top::OfferAcrobats(state, decision);
    case ActionKind::kPyramid: return big_top::OfferPyramids(state, decision);
    case ActionKind::kFree: return russian_promos::OfferReleases(state, decision);
    case ActionKind::kRansom: return tower::OfferRansoms(state, decision);
    case ActionKind::kTunnel: return tunnel::OfferTokens(state, decision);
    case ActionKind::kBridge: return bridges::OfferBridges(state, decision);
  }
}

}  // namespace

bool IsFreeSpotByTheRules(const State& state, SegmentId segment) {
  const Feature& feature = state.board.FeatureOf(segment);
  const Site& site = state.board.SiteOf(segment);
  if (feature.kind > FeatureKind::kPrior || site.Closed()) return false;
  if (feature.kind >= FeatureKind::kMonastery) return !monasteries::IsOccupied(state.board, site);
  return !feature.Occupied() || (feature.Has(Trait::kLabyrinth) && labyrinth::IsArmFree(state, segment));
}

EnumSet<ActionKind> KindsOfAction(const State& state) {
  const TileType& tile = state.Tile();
  const FigureSet supply = state.figures.supply.Of(state.player);
  const bool has_follower = (supply & kFollowers).Any();
  uint32_t kinds = 0;
  const auto add = [&](ActionKind kind, bool possible) { kinds |= uint32_t{possible} << Index(kind); };
  add(ActionKind::kSpot, has_follower);
  add(ActionKind::kHelper, (supply & state.kinds.Helpers()).Any());
  add(ActionKind::kBarn, (supply & state.All(FigureKind::kBarn)).Any());
  add(ActionKind::kFairy, state.Has(Part::kFairy));
  add(ActionKind::kPrincess, state.Has(Part::kPrincess) & princess_dragon::ShowsPrincess(tile));
  add(ActionKind::kPortal, tile.Has(Mark::kPortal));
  add(ActionKind::kTowerTop, has_follower & (state.tower.built != state.tower.topped));
  add(ActionKind::kTowerPiece, state.Has(Part::kTower) & (state.tower.pieces[state.player] > 0));
  add(ActionKind::kFlight, tile.Has(Mark::kFlier));
  add(ActionKind::kFestival, tile.Has(Mark::kFestival));
  add(ActionKind::kBuilding, state.Has(Part::kLittleBuildings));
  add(ActionKind::kCrown, has_follower & state.Has(Part::kWheel));
  if (state.parts.HasAny({Part::kShepherd, Part::kAbbot, Part::kAcrobats, Part::kTrap})) {
    add(ActionKind::kShepherd, (supply & state.All(FigureKind::kShepherd)).Any());
    add(ActionKind::kRecall, state.Has(Part::kAbbot));
    add(ActionKind::kAcrobat, !state.big_top.spaces.empty());
    add(ActionKind::kPyramid, state.figures.On(FeatureKind::kAcrobats).Any());
    add(ActionKind::kFree, state.figures.On(FeatureKind::kTrap).Any());
  }
  add(ActionKind::kRansom, state.Has(Part::kTower));
  add(ActionKind::kTunnel, state.Has(Part::kTunnel));
  add(ActionKind::kBridge, state.Has(Variant::kJczTurnOrder));
  return EnumSet<ActionKind>::FromBits(kinds);
}

void OfferActions(const State& state, Decision& decision, ActionKind kind) {
  OfferKind(state, decision, state.SpareFollowers(state.player), kind);
}

CARCSIM_KERNEL Action RandomAction(const State& state, Decision& scratch, Random& random) {
  const EnumSet<ActionKind> kinds = KindsOfAction(state);
  const FigureSet followers = state.SpareFollowers(state.player);
  scratch.options.clear();
  // For each kind: the options before its own, and how many of those are spelt out.
  std::array<int, kActionKinds + 1> before, listed;
  int total = 0;
#pragma GCC unroll 32
  for (int index = 0; index < kActionKinds; ++index) {
    const auto kind = static_cast<ActionKind>(index);
    before[index] = total;
    listed[index] = scratch.options.size();
    if (!kinds.Has(kind)) continue;
    const std::optional<int> count = CountActions(state, followers, kind);
    if (!count) OfferKind(state, scratch, followers, kind);
    total += count ? *count : scratch.options.size() - listed[index];
  }
  before[kActionKinds] = total;
  listed[kActionKinds] = scratch.options.size();
  const int pick = total == 0 ? 0 : random.Below(total + 1);
  if (pick == total) return {};
  int index = -1;
  for (const int first : before) index += first <= pick;
  if (listed[index + 1] > listed[index]) return scratch.options[listed[index] + pick - before[index]];
  scratch.options.clear();
  OfferKind(state, scratch, followers, static_cast<ActionKind>(index));
  return scratch.options[pick - before[index]];
}

void OfferSpotsOnTile(const State& state, Decision& decision, FigureSet followers) {
  if (followers.Empty()) return;
  state.board.ForEachSegmentOn(state.TileSite(), [&](SegmentId segment) {
    if (IsFreeSpot(state, segment)) OfferFollowers(state, decision, Verb::kDeploy, followers, segment);
  });
}

void OfferAction(State& state, Decision& decision) {
  if (ActionIsForced(state)) {
    if (state.Tile().Has(Mark::kOutbreak)) plague::BreakOut(state);
    if (state.Has(Variant::kJczTurnOrder)) state.Schedule(Step::kBridge);
    return;
  }
  if (state.Has(Variant::kPrincessMust)) {
    princess_dragon::OfferPrincess(state, decision);
    if (decision.Require(state.player)) return;
  }
  if (decision.lists_own_actions.Has(state.player)) {
    decision.ask = Ask::kAction;
    decision.seat = state.player;
    return;
  }
  for (const ActionKind kind : KindsOfAction(state)) OfferActions(state, decision, kind);
  decision.Allow(state.player);
}

void DeployOrFly(State& state, Action action) {
  state.part.phantom_used |= state.KindOf(action.figure) == FigureKind::kPhantom;
  if (action.verb == Verb::kFly) {
    flier::TakeOff(state, action.figure);
    return;
  }
  if (state.KindOf(action.figure) == FigureKind::kBarn) abbey_mayor::NoteBarn(state, action.figure, action.segment);
  if (action.verb == Verb::kAcrobat)
    state.part.portal_used = !InBlock(state.TileSite().cell, state.board[action.site].cell);
  state.part.portal_used |= action.verb == Verb::kPortal;
  state.Count(Event::kPortal, action.verb == Verb::kPortal);
  Deploy(state, action.figure, action.segment);
}

void TakeAction(State& state, Action action) {
  switch (action.verb) {
    case Verb::kDeploy:
    case Verb::kPortal:
    case Verb::kAcrobat:
    case Verb::kFly: DeployOrFly(state, action); break;
    case Verb::kFairy: princess_dragon::MoveFairy(state, action.figure); break;
    case Verb::kPrincess: princess_dragon::SendKnightHome(state, action.figure); break;
    case Verb::kTower: tower::AddPiece(state, action.value); break;
    case Verb::kFestival: festival::ReturnFigure(state, action.figure); break;
    case Verb::kBuilding: little_buildings::Build(state, static_cast<little_buildings::Building>(action.value)); break;
    case Verb::kRecall: abbot::Recall(state, action.figure); break;
    case Verb::kPyramid: big_top::ScorePyramid(state, action.segment); break;
    case Verb::kFree: russian_promos::Release(state, action.figure); break;
    default: break;
  }
  if (state.Has(Part::kPhantom)) phantom::NoteAction(state, action);
}

}  // namespace carcsim
