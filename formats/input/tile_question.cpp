#include "formats/input/tile_question.h"

#include <fmt/format.h>

#include "engine/records/notation.h"
#include "engine/text/input_error.h"
#include "engine/text/names.h"
#include "platform/text/words.h"

namespace carcsim {
namespace {

DrawOdds Answered(DrawOdds odds) {
  const TileQuestion& asked = odds.asked;
  odds.draws = odds.left.draws;
  if (asked.within && *asked.within < odds.draws.tiles) odds.draws.order.resize(*asked.within);
  if (!asked.tiles.empty()) {
    odds.CountTiles(WithErrorPrefix("--tiles", [&] { return ChooseTiles(odds.rules(), asked.tiles); }));
  } else if (!asked.needs.empty()) {
    std::vector<KindSet> needs(odds.draws.players);
    for (const auto& need : asked.needs) {
      WithErrorPrefix("--needs", [&] {
        needs[ParsePlayer(need.first, odds.draws.players)] |= ChooseTiles(odds.rules(), need.second);
      });
    }
    odds.RaceFor(needs);
  } else {
    odds.CountEachKind();
  }
  odds.asked.tiles = std::string(Trim(asked.tiles));
  return odds;
}

}  // namespace

Seat ParsePlayer(std::string_view text, int players) {
  const std::string word = Lowercase(Trim(text));
  const std::optional<int> number = ParseNumber(word.substr(word.starts_with('p')));
  if (!number || *number < 1 || *number > players) {
    throw InputError(fmt::format("expected a player from p1 to p{}, not {}", players, Quote(text)));
  }
  return *number - 1;
}

bool IsAsked(const TileQuestion& question) {
  if (!question.tiles.empty() && !question.needs.empty())
    throw InputError("--tiles and --needs are two questions; ask one at a time");
  if (question.tiles.empty() && (question.at_least || question.at_most))
    throw InputError("--at-least and --at-most count the tiles of --tiles");
  if (question.at_least && question.at_most && *question.at_least > *question.at_most)
    throw InputError("--at-least is above --at-most");
  return !question.tiles.empty() || !question.needs.empty() || question.within;
}

NamedSets SetsNamed(const TileQuestion& question, const Ruleset& rules) {
  NamedSets named;
  if (!question.tiles.empty()) WithErrorPrefix("--tiles", [&] { named.AddChoice(rules, question.tiles); });
  for (const auto& need : question.needs) WithErrorPrefix("--needs", [&] { named.AddChoice(rules, need.second); });
  return named;
}

DrawOdds AnswerForGame(const TileQuestion& question, const SharedPosition& position) {
  return Answered({question, position, true, TilesLeftIn(position->state)});
}

DrawOdds AnswerForPile(const TileQuestion& question, const SharedPosition& fresh, const TypedTiles& pile, Seat next) {
  return Answered({question, fresh, false, TilesLeftOf(*fresh->state.rules, pile.counts, pile.others, next)});
}

}  // namespace carcsim
