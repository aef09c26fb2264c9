// The tiles that are still to come, and who draws when.
#pragma once

#include <vector>

#include "analysis/odds/draws.h"
#include "analysis/odds/open_cells.h"

namespace carcsim {

// What makes real play differ from draws in plain rotation.
enum class Caveat : uint8_t { kBuilder, kBazaar, kAbbeys, kWaitingTiles, kMessages };
inline constexpr std::array<std::string_view, 5> kCaveatNames = {"builder", "bazaar", "abbeys", "waiting_tiles",
                                                                 "messages"};

struct HeldTile {
  Seat seat;
  TileKind tile;
};

struct TilesLeft {
  std::vector<int> counts;     // In the pile, by kind.
  int unnamed = 0;             // More tiles of the pile, which suit no question.
  std::vector<HeldTile> held;  // The tile in hand, then those won at a bazaar, in the order of play.
  Draws draws;                 // Of the whole pile.
  EnumSet<Caveat> caveats;

  int InPile(const KindSet& kinds) const;
  PerSeat<int> InHands(const KindSet& kinds) const;
};

bool HasTileInHand(const State& state);  // A tile is drawn, and not yet placed.

// None, if the game is over.
TilesLeft TilesLeftIn(const State& state);
// For a pile that is known without its game.
TilesLeft TilesLeftOf(const Ruleset& rules, std::vector<int> counts, int unnamed, Seat next);

}  // namespace carcsim
