// Tiles and questions on them, as people type them. All that reads text throws InputError.
#pragma once

#include <string_view>
#include <vector>

#include "analysis/odds/draw_odds.h"
#include "analysis/odds/open_cells.h"

namespace carcsim {

// Ids, letters, edge patterns in any rotation (CCxF) and features (monastery, pennant), with commas or blanks between
// them. "monastery & road" are the tiles with both.
KindSet ChooseTiles(const Ruleset& rules, std::string_view text);

// The sets that someone has in mind who types tiles. `rules` have every set that may be meant.
struct NamedSets {
  void AddTile(const Ruleset& rules, TileKind kind);
  void AddChoice(const Ruleset& rules, std::string_view text);  // As for ChooseTiles.
  // The base game and the tiles' sets; and for a feature that none of those has, the sets that do.
  ExpansionSet Inferred() const;

  bool names_a_tile = false;
  ExpansionSet sets;
  std::vector<ExpansionSet> feature_sets;  // For each feature named, the sets that have it.
};

struct TypedTiles {
  std::vector<int> counts;  // By kind.
  int others = 0;
};
// Ids or letters, each with a count or without: "A, 2 B, BA/RCr x3, 4xV, U2, 6 other".
TypedTiles ParseTypedTiles(const Ruleset& rules, std::string_view text);

// "p2", or "2".
Seat ParsePlayer(std::string_view text, int players);

// Whether it says anything. Its parts must go together.
bool IsAsked(const TileQuestion& question);

NamedSets SetsNamed(const TileQuestion& question, const Ruleset& rules);

DrawOdds AnswerForGame(const TileQuestion& question, const SharedPosition& position);
// `fresh` is a new game under the pile's rules.
DrawOdds AnswerForPile(const TileQuestion& question, const SharedPosition& fresh, const TypedTiles& pile, Seat next);

}  // namespace carcsim
