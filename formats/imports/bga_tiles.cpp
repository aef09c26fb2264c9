#include "formats/imports/bga_tiles.h"

#include <algorithm>
#include <array>
#include <sstream>

namespace carcsim::bga {
namespace {

// The numbering was worked out by Koki Yamaguchi for carcassonne-ai (MIT licence).
constexpr auto kTiles = std::to_array<Tile>({
    {"BA/CccR", 1, "road:S city:N field:SR field:SL"},
    {"BA/CccR+", 3, "road:S city:N field:SR field:SL"},
    {"BA/Cc.1", 6, "city:N field:EL"},
    {"BA/Cc+", 8, "city:N field:EL"},
    {"BA/CcRr", 11, "road:E city:N field:EL field:ER"},
    {"BA/CcRr+", 13, "road:E city:N field:EL field:ER"},
    {"BA/CFc.1", 14, "city:E field:NL field:SL"},
    {"BA/CFc+", 16, "city:E field:NL field:SL"},
    {"BA/CC.2", 18, "city:N city:W field:EL"},
    {"BA/CFC.2", 21, "city:N city:S field:EL"},
    {"BA/C", 26, "city:N field:EL"},
    {"BA/RrC", 29, "road:S city:N field:EL field:SR"},
    {"BA/CRr", 32, "road:E city:N field:EL field:ER"},
    {"BA/CRRR", 35, "road:W road:E road:S city:N field:EL field:SR field:ER"},
    {"BA/RCr", 39, "road:E city:N field:EL field:ER"},
    {"BA/RFr", 47, "road:N - field:NL field:NR", 1},
    {"BA/Rr", 56, "road:S field:NL field:SR"},
    {"BA/RRR", 60, "road:W road:E road:S field:NL field:SR field:ER"},
    {"BA/RRRR", 61, "road:W road:E road:S road:N field:NL field:NR field:ER field:SR"},
    {"BA/L", 65, "monastery field:NL"},
    {"BA/LR", 67, "monastery road:S field:NL"},
    {"BA/Cccc+", 68, "city:N"},
    {"BA/Ccc", 71, "city:N field:SL"},
    {"BA/Ccc+", 72, "city:N field:SL"},
});

}  // namespace

std::span<const Tile> Tiles() { return kTiles; }

const Tile& TileNumbered(int number) { return *std::ranges::lower_bound(kTiles, number, {}, &Tile::last_number); }

std::optional<std::string> SpotAt(const Tile& tile, int pos, Rotation turns) {
  constexpr std::string_view kLetters = "NESW";
  std::istringstream spots{std::string(tile.spots)};
  std::string spot;
  for (int skipped = 0; skipped < pos; ++skipped) spots >> spot;
  if (!spots || spot.empty() || spot == "-") return std::nullopt;
  if (const size_t colon = spot.find(':'); colon != std::string::npos) {
    spot[colon + 1] = kLetters[Turned(static_cast<Side>(kLetters.find(spot[colon + 1])), turns)];
  }
  return spot;
}

}  // namespace carcsim::bga
