#include "cli/odds/advice_result.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/odds/answer_parts.h"
#include "engine/records/notation.h"
#include "formats/results/result_json.h"
#include "platform/json/message_json.h"
#include "platform/system/terminal.h"
#include "platform/system/text_table.h"
#include "report/text/job_text.h"
#include "report/text/position_text.h"
#include "report/text/result_text.h"

namespace carcsim {
namespace {

constexpr std::string_view kSamplingNote =
    "Each ± is a 95% interval. It covers sampling only, not how that play differs from yours.\n";

std::string MoveText(const MoveLines& lines) { return fmt::to_string(fmt::join(lines, "; ")); }

int TurnOf(const ReviewedMove& move) { return move.position->state.statistics.events[Index(Event::kTilePlaced)]; }

void PutFigures(Json& object, const std::string& prefix, const MoveFigures& figures) {
  PutEstimate(object, prefix + "win_rate", figures.win_rate);
  PutEstimate(object, prefix + "margin", figures.margin);
}

void AddFigureHeadings(const std::string& prefix, std::vector<std::string>& headings) {
  AddCsvHeadings(prefix + "win_rate", headings);
  AddCsvHeadings(prefix + "margin", headings);
}

void AddFigureCells(const MoveFigures& figures, std::vector<std::string>& cells) {
  AddCsvCells(figures.win_rate, cells);
  AddCsvCells(figures.margin, cells);
}

std::string WinRateText(const Estimate& rate, bool exact) { return RateText(exact ? Estimate{rate.value} : rate); }
std::string MarginText(const Estimate& margin, bool exact) {
  return SignedText(EstimateText(exact ? Estimate{margin.value} : margin));
}

// The job is the one that each playout's job is made from.
Json AdviceHeader(std::string_view kind, const Adviser& adviser, bool partial) {
  StudyTotals totals = adviser.totals();
  if (partial) totals.ending = v1::Result::ENDING_PARTIAL;
  Json header = totals.Header(kind, adviser.job() ? MessageJson(*adviser.job()) : Json());
  const auto or_null = [](const auto& number) { return number ? Json(*number) : Json(); };
  header["asked"] = {{"games", or_null(adviser.asked_games())}, {"moves", or_null(adviser.asked_moves())}};
  return header;
}

std::string AdviceFooter(const Adviser& adviser) {
  const StudyTotals totals = adviser.totals();
  if (totals.games == 0) return "";
  const std::string warning = Styled("Warning: " + Printable(totals.warning), Style::kRed) + "\n";
  return (totals.warning.empty() ? "" : warning) + CountedText(totals.games, "game") + ", " + totals.Footer();
}

std::string MethodText(const Advice& advice, const Adviser& adviser) {
  if (advice.exact) return "Exact: search's endgame, over every order of the tiles left and with best play by both.\n";
  std::string text = fmt::format("Simulated: the moves are played out on common decks by {}, seed {}.\n{}",
                                 PlayoutBotsText(*adviser.job()), adviser.job()->seed(), kSamplingNote);
  if (std::cmp_greater(advice.legal_moves, advice.moves.size())) {
    text += fmt::format("{} of the {} moves were tried, chosen by heuristic; --moves N tries more.\n",
                        advice.moves.size(), WithCommas(advice.legal_moves));
  }
  return text;
}

std::string TopMovesText(const Advice& advice) {
  const int tied = advice.TiedMoves();
  if (advice.moves.size() == 1) return advice.legal_moves == 1 ? "There is no other move.\n" : "";
  if (tied == 1) {
    const auto is_behind = [](const AdvisedMove& move) { return IsClearLead(move.behind); };
    return advice.exact || std::all_of(advice.moves.begin() + 1, advice.moves.end(), is_behind)
               ? "The first move leads each of the others clearly, in win rate or else in margin.\n"
               : "The first move leads the next best clearly, in win rate or else in margin.\n";
  }
  if (advice.exact) return fmt::format("The top {} moves (=) are equally good.\n", tied);
  return fmt::format("The top moves cannot be told apart: any of {} (=) may be the best.\n", tied);
}

std::string VerdictText(const Advice& advice) {
  std::string text = TopMovesText(advice);
  const auto played = std::ranges::find_if(advice.moves, &AdvisedMove::played);
  if (played == advice.moves.end()) return text;
  if (played == advice.moves.begin()) return text + "The move that was played ranks first.\n";
  const MoveFigures& behind = played->behind;
  return text + fmt::format("The move that was played ranks {} of {}, behind by {} in win rate and {} points{}.\n",
                            played - advice.moves.begin() + 1, advice.moves.size(),
                            WinRateText(behind.win_rate, advice.exact),
                            EstimateText(advice.exact ? Estimate{behind.margin.value} : behind.margin),
                            IsClearLead(behind) || advice.exact ? "" : ", which may be chance");
}

std::string AdviceText(const Advice& advice, const Adviser& adviser, size_t rows) {
  std::vector<TextTable::Column> columns = {{""}, {""}, {"move", Align::kLeft}, {"win rate"}, {"margin"}};
  if (!advice.exact) columns.push_back({"games"});
  columns.push_back({"", Align::kLeft});
  TextTable table(columns);
  size_t shown = 0;
  for (size_t rank = 0; rank < advice.moves.size(); ++rank) {
    const AdvisedMove& move = advice.moves[rank];
    if (rank >= rows && !move.played) continue;
    std::vector<std::string> cells = {
        std::to_string(rank + 1), !move.clearly_worse && advice.TiedMoves() > 1 ? "=" : "", MoveText(move.lines),
        WinRateText(move.figures.win_rate, advice.exact), MarginText(move.figures.margin, advice.exact)};
    if (!advice.exact) cells.push_back(WithCommas(move.games));
    cells.emplace_back(move.played ? "<- played" : "");
    table.AddRow(cells);
    ++shown;
  }
  std::string text = PositionHeading(advice.position->state) + MethodText(advice, adviser) + "\n" + table.Text();
  if (shown < advice.moves.size())
    text += fmt::format("and {} more; --top N shows them\n", advice.moves.size() - shown);
  return text + "\n" + VerdictText(advice) + AdviceFooter(adviser);
}

Json AdviceJson(const Advice& advice, const Adviser& adviser) {
  const State& state = advice.position->state;
  Json answer = AdviceHeader("advise", adviser, false);
  answer["method"] = advice.exact ? "exact" : "simulated";
  PutPosition(answer, *advice.position);
  answer["player"] = PlayerName(state.player);
  answer["tile"] = state.Tile().id;
  answer["legal_moves"] = advice.legal_moves;
  answer["tied_moves"] = advice.TiedMoves();
  Json& moves = answer["moves"] = Json::array();
  for (const AdvisedMove& move : advice.moves) {
    Json object = {{"lines", move.lines}};
    PutFigures(object, "", move.figures);
    PutFigures(object, "behind_", move.behind);
    object.update({{"games", move.games}, {"clearly_worse", move.clearly_worse}, {"played", move.played}});
    moves.push_back(std::move(object));
  }
  return answer;
}

std::string AdviceCsv(const Advice& advice) {
  std::vector<std::string> headings = {"rank", "lines", "method", "games", "played", "clearly_worse"};
  AddFigureHeadings("", headings);
  AddFigureHeadings("behind_", headings);
  std::string text = CsvLine(headings);
  for (size_t rank = 0; rank < advice.moves.size(); ++rank) {
    const AdvisedMove& move = advice.moves[rank];
    std::vector<std::string> cells = {
        std::to_string(rank + 1),   MoveText(move.lines),        advice.exact ? "exact" : "simulated",
        std::to_string(move.games), fmt::to_string(move.played), fmt::to_string(move.clearly_worse)};
    AddFigureCells(move.figures, cells);
    AddFigureCells(move.behind, cells);
    text += CsvLine(cells);
  }
  return text;
}

std::string ReviewMethodText(std::span<const ReviewedMove> moves, const Adviser& adviser) {
  std::string text;
  if (adviser.totals().games > 0) {
    text = fmt::format(
        "Simulated: played out by {}, seed {}. Each loss is measured on other decks than chose the better move.\n{}",
        PlayoutBotsText(*adviser.job()), adviser.job()->seed(), kSamplingNote);
  }
  const auto exact = std::ranges::count_if(moves, &ReviewedMove::exact);
  if (exact > 0)
    text += fmt::format("Exact, by search's endgame: the last {}, shown without ±.\n", CountedText(exact, "move"));
  return text;
}

std::string ReviewText(const RecordedGame& game, std::span<const ReviewedMove> moves, const Adviser& adviser,
                       size_t rows, bool partial) {
  std::string text = PositionHeading(game.PositionWith("")->state) + ReviewMethodText(moves, adviser);
  if (partial) text += Styled("This review is partial.", Style::kYellow) + "\n";
  TextTable table({{"turn"},
                   {"tile", Align::kLeft},
                   {"win rate lost"},
                   {"points lost"},
                   {"", Align::kLeft},
                   {"win rate"},
                   {"move", Align::kLeft}});
  size_t shown = 0;
  for (const ReviewedMove& move : moves) {
    const MoveFigures& loss = move.loss;
    if (shown == rows || std::pair(loss.win_rate.value, loss.margin.value) <= std::pair(0.0, 0.0)) break;
    table.AddRow({std::to_string(TurnOf(move)), TileText(move.position->state.Tile()),
                  WinRateText(loss.win_rate, move.exact), MarginText(loss.margin, move.exact), "played",
                  WinRateText(move.played_figures.win_rate, move.exact), MoveText(move.played)});
    table.AddRow({"", "", "", "", "better", WinRateText(move.best_figures.win_rate, move.exact), MoveText(move.best)});
    ++shown;
  }
  const std::string reviewed = CountedText(moves.size(), "move");
  text += shown == 0 ? fmt::format("\nOf {}, none was found to cost anything.\n", reviewed)
                     : fmt::format("\nOf {}, these cost most. 'advise --turn N' looks at one more closely.\n{}",
                                   reviewed, table.Text());
  return text + AdviceFooter(adviser);
}

Json ReviewJson(const RecordedGame& game, std::span<const ReviewedMove> moves, const Adviser& adviser, bool partial) {
  Json answer = AdviceHeader("review", adviser, partial);
  if (answer["job"].is_object()) answer["job"]["start"] = "";
  PutPosition(answer, *game.PositionWith(""));
  Json& entries = answer["moves"] = Json::array();
  for (const ReviewedMove& move : moves) {
    const State& state = move.position->state;
    Json object = {{"turn", TurnOf(move)},    {"player", PlayerName(state.player)},
                   {"tile", state.Tile().id}, {"method", move.exact ? "exact" : "simulated"},
                   {"games", move.games},     {"lines", move.played}};
    PutFigures(object, "", move.played_figures);
    object["best_lines"] = move.best;
    PutFigures(object, "best_", move.best_figures);
    PutFigures(object, "lost_", move.loss);
    entries.push_back(std::move(object));
  }
  return answer;
}

std::string ReviewCsv(std::span<const ReviewedMove> moves) {
  std::vector<std::string> headings = {"turn", "player", "tile", "method", "games", "lines", "best_lines"};
  for (const char* prefix : {"", "best_", "lost_"}) AddFigureHeadings(prefix, headings);
  std::string text = CsvLine(headings);
  for (const ReviewedMove& move : moves) {
    const State& state = move.position->state;
    std::vector<std::string> cells = {std::to_string(TurnOf(move)), PlayerName(state.player),
                                      std::string(state.Tile().id), move.exact ? "exact" : "simulated",
                                      std::to_string(move.games),   MoveText(move.played),
                                      MoveText(move.best)};
    for (const MoveFigures& figures : {move.played_figures, move.best_figures, move.loss})
      AddFigureCells(figures, cells);
    text += CsvLine(cells);
  }
  return text;
}

}  // namespace

Presentation PresentAdvice(const Advice& advice, const Adviser& adviser, size_t rows) {
  return {AdviceText(advice, adviser, rows), JsonText(AdviceJson(advice, adviser)), AdviceCsv(advice)};
}

Presentation PresentReview(const RecordedGame& game, std::vector<ReviewedMove> moves, const Adviser& adviser,
                           size_t rows, bool partial) {
  std::ranges::sort(moves, {}, [](const ReviewedMove& move) {
    return std::tuple(-move.loss.win_rate.value, -move.loss.margin.value, TurnOf(move));
  });
  return {ReviewText(game, moves, adviser, rows, partial), JsonText(ReviewJson(game, moves, adviser, partial)),
          ReviewCsv(moves)};
}

}  // namespace carcsim
