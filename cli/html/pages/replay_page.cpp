#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/html/board/board_picture.h"
#include "cli/html/board/game_story.h"
#include "cli/html/pages/figures.h"
#include "cli/html/pages/pages.h"
#include "cli/results/job_text.h"
#include "engine/records/notation.h"

namespace carcsim {
namespace {

std::string StandingSentence(const Replay& game) {
  std::vector<int> scores = game.scores;
  std::ranges::sort(scores, std::greater());
  std::vector<std::string> leaders;
  for (size_t seat = 0; seat < scores.size(); ++seat) {
    if (game.scores[seat] == scores[0]) leaders.push_back(PlayerName(seat));
  }
  const std::string when = game.finished ? "" : fmt::format("After {}, ", CountOf(game.tiles_played, "tile"));
  if (scores.size() == 1) return fmt::format("{}p1 has {} points.", when, scores[0]);
  if (leaders.size() > 1) {
    return fmt::format("{}{} {} at {} points.", when, fmt::join(leaders, " and "), game.finished ? "tie" : "are level",
                       scores[0]);
  }
  return fmt::format("{}{} {} with {} points, {} ahead of the next.", when, leaders[0],
                     game.finished ? "wins" : "leads", scores[0], scores[0] - scores[1]);
}

}  // namespace

Page ReplayPage(const Json& result) {
  const std::string record = TextAt(result, "record");
  const Replay game = ReplayForPage(record);
  Page page{.kind = "Game",
            .answer = StandingSentence(game),
            .setting = fmt::format("{}: {}.", CountOf(game.tiles_played, "tile"), RulesText(game.rules)),
            .needs = AttachedFile("game.carc", record),
            .command = "carcsim replay game.carc --html game.html",
            .provenance = "Every move shown was checked against the rules."};
  if (const Json& failure = result.at("failure"); !failure.is_null()) {
    page.notices.push_back(fmt::format("The game is shown as far as it could be played. Line {} of its file fails: {}.",
                                       failure.at("line").get<int>(), TextAt(failure, "cause")));
  }
  AddGameStory(page, game);
  return page;
}

}  // namespace carcsim
