// Questions on chosen tiles: how many of them a player gets, and who gets theirs first.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "analysis/odds/tiles_left.h"
#include "engine/records/recorded_position.h"

namespace carcsim {

// As the user typed it. With neither `tiles` nor `needs`, it asks for the chance of each kind.
struct TileQuestion {
  std::string tiles;
  std::optional<int> at_least, at_most;
  std::vector<std::pair<std::string, std::string>> needs;  // A player, and their tiles.
  std::optional<int> within;                               // Only so many draws count, of all players together.
};

struct DrawOdds {
  enum class Kind : uint8_t { kCount, kFirst, kEachKind };
  struct Outcome {
    std::string key, label;  // "any_player", "any one player".
    Chance chance;
  };
  struct KindChances {
    TileKind kind;
    std::vector<Chance> by_seat;
  };

  const Ruleset& rules() const { return *position->state.rules; }

  // The seats' chances, and then `outcomes`.
  std::vector<Outcome> AllOutcomes() const;

  // Each fills in the answer to one kind of question. The second throws InputError as ChancesOfRace does.
  void CountTiles(const KindSet& kinds);
  void RaceFor(std::vector<KindSet> needs);
  void CountEachKind();

  TileQuestion asked;
  SharedPosition position;  // For a pile without a game, a new game under its rules.
  bool is_game = false;
  TilesLeft left;
  Draws draws;  // Those that count.

  Kind kind = Kind::kEachKind;
  std::vector<KindSet> wanted;  // One set for kCount, one for each seat for kFirst.
  Quota quota;
  std::vector<Chance> by_seat;
  std::vector<Outcome> outcomes;
  std::vector<KindChances> kinds;  // For kEachKind: those in the pile.
};

}  // namespace carcsim
