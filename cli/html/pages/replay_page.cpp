#include <nlohmann/json.hpp>

#include "cli/html/pages/figures.h"
#include "cli/html/pages/pages.h"
#include "cli/html/pages/position_parts.h"
#include "report/board/board_picture.h"
#include "report/board/game_story.h"
#include "report/text/job_text.h"

namespace carcsim {
Page ReplayPage(const Json& result) {
  const std::string record = TextAt(result, "record");
  const Replay game = ReplayForPage(record);
  Page page{.kind = "Game",
            .answer = StandingSentence(game),
            .setting = fmt::format("{}: {}.", CountedText(game.tiles_played, "tile"), RulesText(game.rules)),
            .needs = AttachedFile("game.carc", record),
            .command = "carcsim replay game.carc --html game.html",
            .provenance = "Every move shown was checked against the rules."};
  if (const Json& failure = result.at("failure"); !failure.is_null()) {
    page.notices.push_back(fmt::format("The game is shown as far as it could be played. Line {} of its file fails: {}.",
                                       failure.at("line").get<int>(), TextAt(failure, "cause")));
  }
  Sheet sheet;
  AddGameStory(page, game, sheet);
  page.body += sheet.Definitions();
  return page;
}

}  // namespace carcsim
