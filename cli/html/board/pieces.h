// What stands on the tiles: figures, buildings and tokens.
#pragma once

#include <array>
#include <vector>

#include "cli/html/board/sheet.h"
#include "engine/game/fwd.h"
#include "engine/records/record_text.h"

namespace carcsim {

// A state knows a barn's field, but only the record says on which corner it stands.
class BarnCorners {
 public:
  void Note(const RecordLineWords& line);
  Point Of(Seat seat) const { return corners_[seat]; }

 private:
  PerSeat<Point> corners_;
};

struct Piece {
  enum class Layer : uint8_t { kTile, kStructure, kFigure, kMark } layer;
  Point at;
  Html svg;
};

std::vector<Piece> DrawPieces(const State& state, const BarnCorners& barns, Sheet& sheet);

// In words: the followers in the player's supply, and what else they hold.
std::string HoldingsText(const State& state, Seat seat);

}  // namespace carcsim
