#include "engine/game/placement.h"

#include "engine/base/kernel.h"
#include "engine/expansions/cult.h"
#include "engine/expansions/hills.h"
#include "engine/expansions/river.h"

namespace carcsim {
namespace {

void DropForbidden(const State& state, const TileType& type, Fits& fits) {
  const Frontier& frontier = state.board.frontier();
  const bool is_river = type.Has(Mark::kRiver);
  for (int word = 0; word < frontier.Words(); ++word) {
    auto& rotations = fits[word];
    uint64_t in_doubt = rotations[0] | rotations[1] | rotations[2] | rotations[3];
    for (const int bit : Bits(is_river ? 0 : in_doubt)) {
      in_doubt ^= uint64_t{state.board[frontier.site[64 * word + bit]].monasteries.Empty()} << bit;
    }
    for (const int bit : Bits(in_doubt)) {
      const Site& site = state.board[frontier.site[64 * word + bit]];
      const bool has_rivals = type.HasCloister() && !cult::Allows(state, site, type);
      if (!is_river && !has_rivals) continue;
      const bool suits = !has_rivals && (!is_river || HasRiver(frontier.need[site.slot]));
      for (Rotation rotation = 0; rotation < kRotations; ++rotation) {
        const bool allowed =
            suits && ((rotations[rotation] >> bit) & 1) && river::Allows(state, site, type.faces[rotation]);
        rotations[rotation] &= ~(uint64_t{!allowed} << bit);
      }
    }
  }
}

void Discard(State& state) {
  state.Count(Event::kTileDiscarded);
  state.part.tile = kNoTile;
  state.part.won_at_auction = false;
  state.Schedule(Step::kDraw);
}

}  // namespace

void FindPlacements(const State& state, TileKind tile, Placements& placements) {
  const TileType& type = (*state.rules)[tile];
  const Frontier& frontier = state.board.frontier();
  const bool restricted = type.Has(Mark::kRiver) || (type.HasCloister() && state.Has(Part::kShrine));
  MatchPatterns(frontier, type.patterns, placements.plain);
  placements.bridged_count = 0;
  if (bridges::MayBuild(state)) {
    bridges::FindBridgedFits(state, type, placements.plain, placements.bridged);
    if (restricted) DropForbidden(state, type, placements.bridged);
    placements.bridged_count = CountFits(frontier, placements.bridged);
  }
  if (restricted) DropForbidden(state, type, placements.plain);
  placements.plain_count = CountFits(frontier, placements.plain);
}

void TakeUp(State& state, TileKind tile) {
  state.part.tile = tile;
  Prefetch(state.Tile());
  if (state.Tile().Has(Mark::kWheelNumber)) state.Schedule(Step::kWheelSector);
  state.Schedule(Step::kPlace);
}

TileKind TakeFromPile(State& state, Pile::Place place) { return state.pile.Show(TakeFromPileInSecret(state, place)); }

TileKind TakeFromPileInSecret(State& state, Pile::Place place) {
  const TileKind tile = state.pile.TakeInSecret(place, state.rules->types().data());
  if (state.pile.LandTilesDrawn() == plague::kQuietTiles) state.pile.Release(Stack::kOutbreak);
  return tile;
}

void PlaceTile(State& state, SiteId site, Rotation rotation) {
  const TileType& type = state.Tile();
  const bridges::Bridge bridge =
      bridges::MayBuild(state) ? bridges::Needed(state, type, site, rotation) : bridges::Bridge{};
  state.part.site = site;
  state.board.Place(site, state.part.tile, rotation);
  state.Count(Event::kTilePlaced);
  state.agenda = state.agenda | state.rules->StepsAfter(state.part.tile);
  if (bridge.site != kNoSite) bridges::Build(state, bridge);
  if (state.marks.HasAny({Mark::kHill, Mark::kVineyard, Mark::kSharedEdge})) hills::NoteTile(state);
  if (state.Has(Part::kBuilder)) traders_builders::NoteBuilder(state);
  if (state.Has(Part::kWitch)) mage_witch::CheckMeeting(state);
  if (state.plague.tokens_out > 0) plague::NoteTile(state);
  russian_promos::NoteChange(state);
  if (type.marks.Empty()) return;
  state.Count(Event::kRiverTilePlaced, type.Has(Mark::kRiver));
  if (type.Has(Mark::kTower)) tower::NoteBase(state);
  if (type.Has(Mark::kTunnel)) tunnel::NoteMouths(state);
  if (type.Has(Mark::kVolcano)) princess_dragon::Erupt(state);
  if (type.Has(Mark::kBazaar)) bazaar::NoteSymbol(state);
  if (type.Has(Mark::kAcrobats)) big_top::NoteSpace(state);
  if (type.marks.HasAny({Mark::kSolovei, Mark::kVodyanoy})) russian_promos::NoteTrap(state);
}

void OfferTile(State& state, Decision& decision) {
  if (const TileKind won = bazaar::TakeWonTile(state); won != kNoTile) {
    TakeUp(state, won);
    return;
  }
  abbey_mayor::OfferAbbey(state, decision, state.player);
  if (!decision.Allow(state.player)) state.Schedule(Step::kDraw);
}

void TakeAbbey(State& state, Action action) {
  if (action.verb == Verb::kPass) {
    state.Schedule(Step::kDraw);
  } else {
    abbey_mayor::PlaceAbbey(state, action.site);
  }
}

// A draw that finds nothing ends the turn at once (BASE-10, BAZAAR-4).
void OfferDraw(State& state, Decision& decision) {
  if (hands::AreInUse(state)) return hands::OfferDeal(state, decision);
  if (!state.pile.Empty()) decision.AskForTile(Verb::kDraw);
}

void DrawTile(State& state, Action action) {
  if (action.verb == Verb::kDeal) return hands::Deal(state, action);
  TakeUp(state, TakeFromPile(state, action.value));
}

void OfferPlacements(State& state, Decision& decision) {
  FindPlacements(state, state.part.tile, decision.placements);
  if (decision.placements.Count() == 0) {
    Discard(state);
    return;
  }
  if (decision.placements.plain_count == 0) decision.Add({Verb::kDiscard});
  decision.ask = Ask::kPlacement;
  decision.seat = state.player;
}

void PlaceOrDiscard(State& state, Action action) {
  if (action.verb == Verb::kDiscard) {
    Discard(state);
  } else {
    PlaceTile(state, action.site, action.value);
  }
}

}  // namespace carcsim
