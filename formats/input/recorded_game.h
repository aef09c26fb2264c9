// A user's game, from which positions are taken. A position is always replayed from the lines before it alone, so
// nothing that the file says about later draws is in it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/records/replay.h"

namespace carcsim {

struct RecordedPosition;  // In engine/records/recorded_position.h.

class RecordedGame {
 public:
  // Checks the file as far as `options.turn`. Throws an InputError with its name and line.
  RecordedGame(std::string path, ReplayOptions options);

  // At that turn, and after the lines of `--then`. If those begin with a placement, it is of the record's next tile.
  std::shared_ptr<const RecordedPosition> PositionWith(const std::string& lines) const;
  // The same with that tile in hand, in place of any that was drawn.
  std::shared_ptr<const RecordedPosition> PositionWithTile(const std::string& lines, const std::string& tile) const;

  // The game that ends with the position of PositionWith.
  RecordedGame Continued(const std::string& lines) const;

  struct RecordedMove {
    std::shared_ptr<const RecordedPosition> position;  // With the tile in hand.
    std::vector<std::string> following;                // The rest of the record.
  };
  // Nothing if the record draws no tile after so many were played: it ends there, or plays an abbey.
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
