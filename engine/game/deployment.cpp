#include "engine/game/deployment.h"

#include "engine/expansions/festival.h"
#include "engine/expansions/phantom.h"
#include "engine/game/figures.h"

namespace carcsim {
namespace {

// A volcano or an outbreak is the action.
bool ActionIsForced(const State& state) {
  const TileType& tile = state.Tile();
  return tile.Has(Mark::kOutbreak) || (tile.Has(Mark::kVolcano) && !state.Has(Variant::kFreeVolcanoAction));
}

void OfferExpansionActions(const State& state, Decision& decision, FigureSet followers) {
  const TileType& tile = state.Tile();
  if (state.Has(Expansion::kTradersBuilders)) traders_builders::OfferHelpers(state, decision);
  if (state.Has(Expansion::kAbbeyMayor)) abbey_mayor::OfferBarn(state, decision);
  if (state.Has(Expansion::kPrincessDragon)) princess_dragon::OfferFairyAndPrincess(state, decision);
  if (tile.Has(Mark::kPortal)) princess_dragon::OfferPortal(state, decision, followers);
  if (state.Has(Expansion::kTower)) tower::OfferPiecesAndTops(state, decision, followers);
  if (tile.Has(Mark::kFlier)) flier::OfferFlights(decision, followers);
  if (tile.Has(Mark::kFestival)) festival::OfferReturns(state, decision);
  if (state.Has(Expansion::kLittleBuildings)) little_buildings::OfferBuildings(state, decision);
  if (state.Has(Expansion::kWheelOfFortune)) wheel::OfferCrowns(state, decision, followers);
}

// These do not use up the action; Apply in turn.cpp carries them out.
void OfferSideMoves(const State& state, Decision& decision) {
  if (state.Has(Expansion::kTower)) tower::OfferRansoms(state, decision);
  if (state.Has(Expansion::kTunnel)) tunnel::OfferTokens(state, decision);
  if (state.Has(Variant::kJczTurnOrder)) bridges::OfferBridges(state, decision);
}

}  // namespace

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
  const FigureSet followers = OnePerKind(state.FollowersInSupply(state.player));
  OfferSpotsOnTile(state, decision, followers);
  OfferExpansionActions(state, decision, followers);
  OfferSideMoves(state, decision);
  decision.Allow(state.player);
}

void DeployOrFly(State& state, Action action) {
  state.part.phantom_used |= KindOf(action.figure) == FigureKind::kPhantom;
  if (action.verb == Verb::kFly) {
    flier::TakeOff(state, action.figure);
    return;
  }
  if (KindOf(action.figure) == FigureKind::kBarn) abbey_mayor::NoteBarn(state, action.segment);
  state.part.portal_used |= action.verb == Verb::kPortal;
  state.Count(Event::kPortal, action.verb == Verb::kPortal);
  Deploy(state, action.figure, action.segment);
}

void TakeAction(State& state, Action action) {
  switch (action.verb) {
    case Verb::kDeploy:
    case Verb::kPortal:
    case Verb::kFly: DeployOrFly(state, action); break;
    case Verb::kFairy: princess_dragon::MoveFairy(state, action.figure); break;
    case Verb::kPrincess: princess_dragon::SendKnightHome(state, action.figure); break;
    case Verb::kTower: tower::AddPiece(state, action.value); break;
    case Verb::kFestival: festival::ReturnFigure(state, action.figure); break;
    case Verb::kBuilding: little_buildings::Build(state, static_cast<little_buildings::Building>(action.value)); break;
    default: break;
  }
  if (state.Has(Expansion::kPhantom)) phantom::NoteAction(state, action);
}

}  // namespace carcsim
