// A user's game, from which positions are taken. A position is always replayed from the lines before it alone, so
// nothing that the file says about later draws is in it.
#pragma once

#include <optional>
#include <string>

#include "analysis/odds/recorded_move.h"

namespace carcsim {

class RecordedGame {
 public:
  // Checks the file as far as `options.turn`. Throws an InputError with its name and line.
  RecordedGame(std::string path, ReplayOptions options);

  // At that turn, and after the lines of `--then`. If those begin with a placement, it is of the record's next tile.
  SharedPosition PositionWith(const std::string& lines) const;
  // The same with that tile in hand, in place of any that was drawn.
  SharedPosition PositionWithTile(const std::string& lines, const std::string& tile) const;

  // As RecordedMoveAfter, in the whole of the file.
  std::optional<RecordedMove> MoveAfter(int tiles_played) const;

  const std::string& path() const { return path_; }
  const RulesConfig& rules() const { return past_.rules; }
  int tiles_played() const { return past_.tiles_played; }

 private:
  Replay ReplayUpTo(std::optional<int> turn) const;
  Replay Replayed(std::string_view record) const;

  std::string path_, text_;
  ReplayOptions options_;
  Replay past_;
  mutable std::optional<std::string> whole_record_;  // As far as it is legal.
};

}  // namespace carcsim
