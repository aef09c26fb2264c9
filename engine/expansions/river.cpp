#include "engine/expansions/river.h"

#include "engine/game/state.h"

namespace carcsim::river {
namespace {

bool IsBend(const Face& face) {
  const auto is_river = [&](Side side) { return face.edges[side] == Edge::kRiver; };
  return is_river(kNorth) != is_river(kSouth) && is_river(kEast) != is_river(kWest);
}

// Two adjoining bends turn the same way if their far ends point the same way.
bool MakesUTurn(const Face& face, const Face& upstream, Side joint) {
  const Side across = Turned(joint, 1);
  return IsBend(face) && IsBend(upstream) &&
         (face.edges[across] == Edge::kRiver) == (upstream.edges[across] == Edge::kRiver);
}

bool HasRoomAhead(const Board& board, Cell cell, Side side) {
  const Cell ahead = kTowards[side], aside = kTowards[Turned(side, 1)];
  const Cell near = cell + ahead, far = near + ahead;
  for (const Cell needed : {near + aside, near - aside, far, far + aside, far - aside}) {
    if (board.TileAt(needed) != kNoSite) return false;
  }
  return true;
}

}  // namespace

bool Allows(const State& state, const Site& site, const Face& face) {
  const bool look_ahead = state.Has(Variant::kRiverLookAhead);
  bool continues = false;
  for (const Side side : kSides) {
    if (face.edges[side] != Edge::kRiver) continue;
    const Site& neighbour = state.board[site.Neighbour(side)];
    continues |= neighbour.HasTile();
    if (neighbour.HasTile() ? !look_ahead && MakesUTurn(face, state.board.FaceOf(neighbour), side)
                            : look_ahead && !HasRoomAhead(state.board, site.cell, side)) {
      return false;
    }
  }
  return continues;
}

}  // namespace carcsim::river
