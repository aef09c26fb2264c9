// Reads a question on tiles, and has it answered. All of these throw InputError.
#pragma once

#include <string_view>

#include "analysis/odds/draw_odds.h"
#include "formats/input/tile_choice.h"

namespace carcsim {

// "p2", or "2".
Seat ParsePlayer(std::string_view text, int players);

// Whether it says anything. Its parts must go together.
bool IsAsked(const TileQuestion& question);

NamedSets SetsNamed(const TileQuestion& question, const Ruleset& rules);

DrawOdds AnswerForGame(const TileQuestion& question, const SharedPosition& position);
// `fresh` is a new game under the pile's rules.
DrawOdds AnswerForPile(const TileQuestion& question, const SharedPosition& fresh, const TypedTiles& pile, Seat next);

}  // namespace carcsim
