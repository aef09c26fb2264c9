#include <fmt/format.h>

#include <numeric>

#include "engine/records/notation.h"
#include "formats/input/tile_words.h"
#include "platform/system/terminal.h"
#include "platform/system/text_table.h"
#include "report/text/answer_parts.h"
#include "report/text/job_text.h"
#include "report/text/position_text.h"

namespace carcsim {
namespace {

constexpr int kQuestionDecimals = 4;
constexpr size_t kMaxKindsInQuestion = 24;

std::string MatchesText(const DrawOdds& odds, const KindSet& kinds) {
  const int count = odds.left.InPile(kinds);
  const PerSeat<int> by_seat = odds.left.InHands(kinds);
  const int held = std::accumulate(by_seat.begin(), by_seat.end(), 0);
  return fmt::format("{} left{}{}.", CountedText(count, "tile"),
                     count == 0 ? "" : " (" + TileCountsText(odds.rules(), odds.left, kinds, kMaxKindsInQuestion) + ")",
                     held == 0 ? "" : fmt::format(", and {} in hand", held));
}

std::string QuestionText(const DrawOdds& odds) {
  const size_t draws = odds.draws.order.size();
  const std::string within = std::cmp_equal(draws, odds.draws.tiles)
                                 ? ""
                                 : fmt::format(" within the next {} from the pile", CountedText(draws, "draw"));
  if (odds.kind == DrawOdds::Kind::kEachKind) return fmt::format("The chance of drawing at least one{}:\n", within);
  if (odds.kind == DrawOdds::Kind::kCount) {
    return fmt::format("{}: {}\nThe chance of getting {} of them{}:\n", Printable(odds.asked.tiles),
                       MatchesText(odds, odds.wanted[0]), QuotaText(odds.quota), within);
  }
  std::string text;
  for (Seat seat = 0; seat < odds.draws.players; ++seat) {
    if (odds.wanted[seat].any())
      text += fmt::format("{} needs one of {}\n", PlayerName(seat), MatchesText(odds, odds.wanted[seat]));
  }
  return text + fmt::format("The chance of being the first to get theirs{}:\n", within);
}

TextTable ChancesTable(const DrawOdds& odds) {
  if (odds.kind != DrawOdds::Kind::kEachKind) {
    TextTable table({{"who", Align::kLeft}, {"chance"}, {"exactly", Align::kLeft}});
    for (const auto& [key, label, chance] : odds.AllOutcomes())
      table.AddRow({label, PercentText(chance, kQuestionDecimals), chance.exact});
    return table;
  }
  std::vector<TextTable::Column> columns = {{"tile", Align::kLeft}, {"edges", Align::kLeft}, {"left"}};
  for (Seat seat = 0; seat < odds.draws.players; ++seat) columns.push_back({PlayerName(seat)});
  TextTable table(columns);
  for (const auto& [kind, chances] : odds.kinds) {
    std::vector<std::string> cells = {TileText(odds.rules()[kind]), EdgeLetters(odds.rules()[kind]),
                                      std::to_string(odds.left.counts[Index(kind)])};
    for (const Chance& chance : chances) cells.push_back(PercentText(chance));
    table.AddRow(cells);
  }
  return table;
}

}  // namespace

std::string Describe(const DrawOdds& odds) {
  const RulesConfig& rules = odds.rules().config();
  const std::string heading = odds.is_game ? PositionHeading(odds.position->state)
                                           : fmt::format("{}\n{} {}\n", Styled(RulesText(rules), Style::kBold),
                                                         TilesLeftText(odds.rules(), odds.left), TieRuleText(rules));
  return heading + CountingText(odds.left, false) + "\n" + QuestionText(odds) + ChancesTable(odds).Text();
}

}  // namespace carcsim
