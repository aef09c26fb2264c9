#include "cli/html/pages/position_parts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/html/pages/command_lines.h"
#include "cli/html/pages/figures.h"
#include "cli/odds/answer_parts.h"
#include "cli/odds/tile_question.h"
#include "engine/records/notation.h"
#include "engine/rules/ruleset.h"
#include "platform/json/message_json.h"
#include "report/text/job_text.h"

namespace carcsim {

Page PageOfPosition(std::string kind, const Json& answer, const Replay& position) {
  Page page{.kind = kind, .provenance = kExactProvenance};
  if (answer.value("games", Json(0)) != 0 || answer.value("partial", false))
    page = PageOfResult(std::move(kind), answer);
  page.setting = fmt::format("After {}, with {} left: {}.", CountedText(position.tiles_played, "tile"),
                             answer.at("tiles_left").get<int>(), RulesText(position.rules));
  page.needs = AttachedFile(kPositionFile, TextAt(answer, "position"));
  return page;
}

void AddCaveats(Page& page, const Json& answer) {
  std::vector<std::string> causes;
  for (const Json& caveat : answer.at("caveats")) causes.push_back(NameInWords(caveat.get<std::string>()));
  if (causes.empty()) return;
  page.notices.push_back(
      fmt::format("Counted chances assume that the players draw in plain rotation. The sets in play break that ({}), "
                  "so real chances differ.",
                  fmt::join(causes, ", ")));
}

std::string PlayoutNote(const Json& answer) {
  v1::Job job;
  ReadMessage(answer.at("job"), job);
  return fmt::format(
      "Played out by {}. Each ± is a 95% interval; it covers sampling only, not how that play differs from yours.",
      PlayoutBotsText(job));
}

std::string StandingSentence(const Replay& game) {
  std::vector<int> scores = game.scores;
  std::ranges::sort(scores, std::greater());
  std::vector<std::string> leaders;
  for (size_t seat = 0; seat < scores.size(); ++seat) {
    if (game.scores[seat] == scores[0]) leaders.push_back(PlayerName(seat));
  }
  const std::string when = game.finished ? "" : fmt::format("After {}, ", CountedText(game.tiles_played, "tile"));
  if (scores.size() == 1) return fmt::format("{}p1 has {} points.", when, scores[0]);
  if (leaders.size() > 1) {
    return fmt::format("{}{} {} at {} points.", when, fmt::join(leaders, " and "), game.finished ? "tie" : "are level",
                       scores[0]);
  }
  return fmt::format("{}{} {} with {} points, {} ahead of the next.", when, leaders[0],
                     game.finished ? "wins" : "leads", scores[0], scores[0] - scores[1]);
}

std::string ChanceText(const Json& object, const std::string& key, size_t seat, int decimals) {
  return PercentText({object.at(key).at(seat).get<double>(), object.at(key + "_exact").at(seat).get<std::string>()},
                     decimals);
}

std::string SeatChancesText(const Json& object, int decimals) {
  const std::string first = ChanceText(object, "chance", 0, decimals);
  std::vector<std::string> parts;
  bool alike = true;
  for (size_t seat = 0; seat < object.at("chance").size(); ++seat) {
    const std::string chance = ChanceText(object, "chance", seat, decimals);
    alike = alike && chance == first;
    parts.push_back(fmt::format("{} for {}", chance, PlayerName(seat)));
  }
  return alike ? first + " for each player" : fmt::to_string(fmt::join(parts, ", "));
}

Html PileOfTiles(const Json& tiles, const Ruleset& rules, Sheet& sheet) {
  Html pictures;
  for (const Json& tile : tiles) {
    pictures += Markup("<span>{}<small>×{}</small></span>", sheet.SmallTile(rules[rules.FindTile(TextAt(tile, "id"))]),
                       tile.at("count").get<int>());
  }
  return Markup("<div class='pile'>{}</div>", pictures);
}

size_t SeatAt(const Json& object, const std::string& key, const Replay& position) {
  return ParsePlayer(TextAt(object, key), position.rules.players);
}

}  // namespace carcsim
