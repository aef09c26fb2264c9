#include "report/board/board_picture.h"
#include "report/board/game_story.h"
#include "report/pages/pages.h"
#include "report/pages/position_parts.h"
#include "report/text/setting_text.h"

namespace carcsim {
Page PageOf(const ReplayResult& result) {
  const std::string& record = result.replay.record;
  const Replay game = ReplayForPage(record);
  Page page{.kind = "Game",
            .answer = StandingSentence(game),
            .setting = fmt::format("{}: {}.", CountedText(game.tiles_played, "tile"), RulesText(game.rules)),
            .needs = AttachedFile("game.carc", record),
            .command = "carcsim replay game.carc --html game.html",
            .provenance = "Every move shown was checked against the rules."};
  if (const std::optional<ReplayFailure>& failure = result.replay.failure) {
    page.notices.push_back(fmt::format("The game is shown as far as it could be played. Line {} of its file fails: {}.",
                                       failure->line, failure->cause));
  }
  Sheet sheet;
  AddGameStory(page, game, sheet);
  page.body += sheet.Definitions();
  return page;
}

}  // namespace carcsim
