// BAZAAR-1 to BAZAAR-4: the auction of tiles.
#pragma once

#include "engine/game/fwd.h"

namespace carcsim::bazaar {

inline constexpr int kHighestRecordedBid = 9999;

struct Pieces {
  FixedList<TileKind, kMaxPlayers> lots;  // Not yet sold.
  PerSeat<TileKind> won;
  SeatSet winners;  // Whose tile in `won` waits to be played.
  bool open;        // From the draw until the end of the turn that plays the last tile.
  bool first_part;  // Of the turn.

  enum class Stage : uint8_t { kIdle, kPick, kBid, kSettle } stage;
  Seat auctioneer, top_bidder;
  int lot, bidders_asked;
  int16_t price;
};

void NoteSymbol(State& state);
void OfferDraws(State& state, Decision& decision);
void DrawLot(State& state, Action action);

// An opening bid names its lot in `site`.
constexpr Action Opening(int lot, int price) { return AtSite(Verb::kAuction, static_cast<SiteId>(lot), price); }
constexpr int LotOf(Action opening) { return Index(opening.site); }

void OfferNext(State& state, Decision& decision);
void Resolve(State& state, Action action);

bool TilesWait(const State& state);
// P's tile, if this part has to play it; or kNoTile.
TileKind TakeWonTile(State& state);

}  // namespace carcsim::bazaar
