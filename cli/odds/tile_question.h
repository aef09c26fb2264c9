// Questions on chosen tiles: how many of them a player gets, and who gets theirs first.
#pragma once

#include <optional>
#include <string>

#include "analysis/odds/tiles_left.h"
#include "cli/flags/flags.h"
#include "cli/flags/result_output.h"
#include "engine/records/recorded_position.h"
#include "formats/input/tile_choice.h"

namespace carcsim {

// "p2", or "2". Throws InputError.
Seat ParsePlayer(std::string_view text, int players);

class TileQuestion {
 public:
  void Declare(Flags& flags);
  // Throws InputError for flags that do not go together.
  bool IsAsked() const;

  // Throws InputError.
  NamedSets SetsNamed(const Ruleset& rules) const;

  // If nothing is asked, the chance of each kind of tile. `position` may be null. Throws InputError.
  Presentation Answer(const Ruleset& rules, const TilesLeft& left, const RecordedPosition* position) const;

 private:
  std::string tiles_;
  std::optional<int> least_, most_, within_;
  std::vector<std::pair<std::string, std::string>> needs_;  // A player, and their tiles.
};

}  // namespace carcsim
