#include <fmt/format.h>

#include "engine/game/position.h"
#include "engine/records/notation.h"
#include "report/board/board_picture.h"
#include "report/pages/figures.h"
#include "report/pages/pages.h"
#include "report/pages/position_parts.h"
#include "report/text/command_lines.h"
#include "report/text/setting_text.h"

namespace carcsim {
namespace {

std::string DrawsAnswer(const DrawOdds& odds) {
  const std::string limit = odds.asked.within ? " within " + CountedText(*odds.asked.within, "draw") : "";
  if (odds.kind == DrawOdds::Kind::kEachKind) {
    return fmt::format("The pile has {}, of {}; here is the chance of drawing each{}.",
                       CountedText(odds.draws.tiles, "tile"), CountedText(odds.kinds.size(), "named kind"), limit);
  }
  const std::string event = odds.kind == DrawOdds::Kind::kFirst
                                ? "being the first to get a needed tile"
                                : fmt::format("getting {} of “{}”", QuotaText(odds.quota), odds.asked.tiles);
  return fmt::format("The chance of {}{} is {}.", event, limit, SeatChancesText(odds.by_seat, 1));
}

Html ChanceRows(const DrawOdds& odds) {
  constexpr size_t kLongestFractionShown = 15;
  std::vector<EstimateRow> rows;
  for (const auto& [key, who, chance] : odds.AllOutcomes()) {
    const bool shown = chance.exact.size() > 1 && chance.exact.size() <= kLongestFractionShown;
    rows.push_back({key == "together" ? "all together" : who,
                    {chance.value},
                    Markup("{} <small>{}</small>", PercentText(chance, 2), shown ? chance.exact : "")});
  }
  Axis axis(Unit::kRate);
  axis.Cover(1);
  return BarRows(rows, axis);
}

Html KindTable(const DrawOdds& odds, Sheet& sheet) {
  std::vector<Html> headings = {"tile", "left"};
  for (Seat seat = 0; seat < odds.draws.players; ++seat) headings.emplace_back(PlayerName(seat));
  HtmlTable table(headings);
  for (const auto& [kind, chances] : odds.kinds) {
    const TileType& type = odds.rules()[kind];
    std::vector<Html> cells = {Markup("{} {}", sheet.SmallTile(type), TileText(type)), odds.left.counts[Index(kind)]};
    for (const Chance& chance : chances) cells.emplace_back(PercentText(chance));
    table.AddRow(cells);
  }
  return table.Draw();
}

}  // namespace

Page PageOf(const DrawOdds& odds) {
  Page page = odds.is_game ? PageOfPosition("Odds", *odds.position)
                           : Page{.kind = "Odds",
                                  .setting = fmt::format("A pile of {}: {}.", CountedText(odds.draws.tiles, "tile"),
                                                         RulesText(odds.rules().config())),
                                  .provenance = kExactProvenance};
  page.answer = DrawsAnswer(odds);
  page.command = CommandLine(odds);
  AddCaveats(page, odds.left);

  Sheet sheet;
  const std::string_view method = "Exact, by counting: the players draw in plain rotation, and no tile is discarded.";
  if (odds.kind == DrawOdds::Kind::kEachKind) {
    page.AddSection("The chance of drawing at least one", method, KindTable(odds, sheet));
  } else {
    page.AddSection("The chances", method, ChanceRows(odds));
  }
  for (size_t seat = 0; seat < odds.wanted.size(); ++seat) {
    const Html pile = PileOfTiles(odds.left, odds.wanted[seat], odds.rules(), sheet);
    if (odds.kind == DrawOdds::Kind::kCount) {
      page.AddSection("The tiles in question", "Those in the pile.", pile);
    } else if (odds.left.InPile(odds.wanted[seat]) > 0) {
      page.AddSection(PlayerName(seat) + " needs one of", "", pile);
    }
  }
  if (odds.is_game) {
    const Replay position = ReplayForPage(odds.position->record.Text());
    const Html board = BoardPicture(sheet, position).Draw() + PlayerList(position.position->state, sheet);
    page.AddSection("The board", "", board + sheet.Key());
  }
  page.body += sheet.Definitions();
  return page;
}

}  // namespace carcsim
