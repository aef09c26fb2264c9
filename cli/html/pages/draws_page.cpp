#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/html/pages/command_lines.h"
#include "cli/html/pages/figures.h"
#include "cli/html/pages/pages.h"
#include "cli/html/pages/position_parts.h"
#include "cli/odds/answer_parts.h"
#include "engine/game/position.h"
#include "engine/records/notation.h"
#include "report/board/board_picture.h"
#include "report/text/job_text.h"

namespace carcsim {
namespace {

std::string QuotaText(const Json& answer) {
  const int least = answer.at("at_least");
  if (answer.at("at_most").is_null()) return fmt::format("at least {}", least);
  const int most = answer.at("at_most");
  return most == least ? fmt::format("exactly {}", least) : fmt::format("{} to {}", least, most);
}

std::string DrawsAnswer(const Json& answer) {
  const Json& within = answer.at("asked").at("within");
  const std::string limit = within.is_null() ? "" : " within " + CountedText(within, "draw");
  if (answer.at("question") == "each_kind") {
    return fmt::format("The pile has {}, of {}; here is the chance of drawing each{}.",
                       CountedText(answer.at("tiles_left"), "tile"),
                       CountedText(answer.at("tiles").size(), "named kind"), limit);
  }
  const std::string event = answer.at("question") == "first" ? "being the first to get a needed tile"
                                                             : fmt::format("getting {} of “{}”", QuotaText(answer),
                                                                           TextAt(answer.at("asked"), "tiles"));
  return fmt::format("The chance of {}{} is {}.", event, limit, SeatChancesText(answer, 1));
}

Html ChanceRows(const Json& answer, size_t seats) {
  constexpr size_t kLongestFractionShown = 15;
  std::vector<EstimateRow> rows;
  const auto add_row = [&](const std::string& who, const Chance& chance) {
    const bool shown = chance.exact.size() > 1 && chance.exact.size() <= kLongestFractionShown;
    rows.push_back(
        {who, {chance.value}, Markup("{} <small>{}</small>", PercentText(chance, 2), shown ? chance.exact : "")});
  };
  for (size_t seat = 0; seat < seats; ++seat)
    add_row(PlayerName(seat), {answer.at("chance").at(seat), answer.at("chance_exact").at(seat)});
  for (const auto& [key, who] : {std::pair{"any_player", "any one player"},
                                 {"every_player", "every player"},
                                 {"together", "all together"},
                                 {"nobody", "nobody"}}) {
    if (answer.contains(key)) add_row(who, {answer.at(key).at("chance"), answer.at(key).at("chance_exact")});
  }
  Axis axis(Unit::kRate);
  axis.Cover(1);
  return BarRows(rows, axis);
}

Html KindTable(const Json& tiles, const Ruleset& rules, Sheet& sheet) {
  std::vector<Html> headings = {"tile", "left"};
  for (int seat = 0; seat < rules.config().players; ++seat) headings.emplace_back(PlayerName(seat));
  HtmlTable table(headings);
  for (const Json& tile : tiles) {
    const TileType& type = rules[rules.FindTile(TextAt(tile, "id"))];
    std::vector<Html> cells = {Markup("{} {}", sheet.SmallTile(type), TileText(type)), tile.at("count").get<int>()};
    for (int seat = 0; seat < rules.config().players; ++seat) cells.emplace_back(ChanceText(tile, "chance", seat));
    table.AddRow(cells);
  }
  return table.Draw();
}

}  // namespace

Page DrawsPage(const Json& result) {
  std::optional<Replay> position;
  if (result.contains("position")) position = ReplayForPage(TextAt(result, "position"));
  const Ruleset rules(position ? position->rules : RulesOfPile(result));
  const size_t seats = rules.config().players;
  Page page = position ? PageOfPosition("Odds", result, *position)
                       : Page{.kind = "Odds",
                              .setting = fmt::format("A pile of {}: {}.", CountedText(result.at("tiles_left"), "tile"),
                                                     RulesText(rules.config())),
                              .provenance = kExactProvenance};
  page.answer = DrawsAnswer(result);
  page.command = DrawsCommandLine(result);
  AddCaveats(page, result);
  Sheet sheet;
  const std::string_view method = "Exact, by counting: the players draw in plain rotation, and no tile is discarded.";
  if (result.at("question") == "each_kind") {
    page.AddSection("The chance of drawing at least one", method, KindTable(result.at("tiles"), rules, sheet));
  } else {
    page.AddSection("The chances", method, ChanceRows(result, seats));
  }
  if (result.at("question") == "count")
    page.AddSection("The tiles in question", "Those in the pile.", PileOfTiles(result.at("tiles"), rules, sheet));
  for (size_t seat = 0; result.at("question") == "first" && seat < seats; ++seat) {
    const Json& needs = result.at("needs").at(seat);
    if (!needs.empty()) page.AddSection(PlayerName(seat) + " needs one of", "", PileOfTiles(needs, rules, sheet));
  }
  if (position) {
    const Html board = BoardPicture(sheet, *position).Draw() + PlayerList(position->position->state, sheet);
    page.AddSection("The board", "", board + sheet.Key());
  }
  page.body += sheet.Definitions();
  return page;
}

}  // namespace carcsim
