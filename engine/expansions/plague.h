// PLAGUE-1 to PLAGUE-6.
#pragma once

#include "engine/game/fwd.h"

namespace carcsim::plague {

inline constexpr int kQuietTiles = 17;
inline constexpr int kTokens = 12;  // One for each outbreak tile, of two boxes.
inline constexpr int kFleas = 18;

// Tokens and fleas are carriers: the tokens from the lowest, then the fleas.
inline constexpr int kCarriers = kTokens + kFleas;
using CarrierSet = uint32_t;
inline constexpr CarrierSet kAllTokens = (1U << kTokens) - 1;
inline constexpr CarrierSet kAllFleas = (1U << kCarriers) - 1 - kAllTokens;

struct Pieces {
  std::array<SiteId, kCarriers> sites;
  std::array<Cell, kCarriers> cells;
  std::array<CarrierSet, kCarriers> adjacent;
  std::array<CarrierSet, 4> can_spread;  // By side: those whose neighbour there is open to fleas.
  CarrierSet infectious;                 // Fleas on the board, and active tokens.
  CarrierSet active;
  uint8_t tokens_out;
  SiteId vacated;  // By the flea in hand, if it may not go back.
};

void NoteTile(State& state);
void BreakOut(State& state);

void OfferFlights(State& state, Decision& decision);
void PickFugitive(State& state, Action action);
void OfferRefuges(State& state, Decision& decision);
void Flee(State& state, Action action);

// Whether a flea may go there, given an active neighbour.
inline bool IsOpenToFleas(const Site& site) {
  return site.HasTile() &
         !site.flags.HasAny({SiteFlag::kInfected, SiteFlag::kSafe, SiteFlag::kCarcassonne, SiteFlag::kWheel});
}
// What a flea would send home from there.
FigureSet Victims(const State& state, SiteId site);

void OfferFleas(State& state, Decision& decision);
void LiftFlea(State& state, Action action);
void OfferTargets(State& state, Decision& decision);
void PlaceFlea(State& state, Action action);

}  // namespace carcsim::plague
