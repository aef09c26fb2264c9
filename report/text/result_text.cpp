#include "report/text/result_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "analysis/job.h"
#include "analysis/summary.h"
#include "analysis/tally_shards.h"
#include "platform/system/progress_bar.h"
#include "platform/system/terminal.h"
#include "platform/system/text_table.h"
#include "report/text/histogram.h"
#include "report/text/job_text.h"
#include "report/text/position_text.h"

namespace carcsim {
namespace {

constexpr int kMaxDecimals = 6;

std::string ScaledText(const Estimate& estimate, double scale, int decimals, std::string_view unit) {
  const double value = estimate.value * scale;
  if (!estimate.interval) return fmt::format("{:.{}f}{}", value, decimals, unit);
  const double reach = std::max(estimate.interval->high * scale - value, value - estimate.interval->low * scale);
  while (reach > 0 && decimals < kMaxDecimals && reach < std::pow(10.0, -decimals)) ++decimals;
  return fmt::format("{0:.{2}f}{3} ± {1:.{2}f}", value, reach, decimals, unit);
}

std::string GamesText(uint64_t games) { return WithCommas(games) + (games == 1 ? " game" : " games"); }

std::string EndingText(const v1::Result& result) {
  const v1::Job& job = result.job();
  const std::string of_all = job.games() < kMaxGames ? " of " + WithCommas(job.games()) : "";
  switch (result.ending()) {
    case v1::Result::ENDING_PARTIAL:
      return Styled(fmt::format("This result is partial: {}{}.", GamesText(result.tally().games()), of_all),
                    Style::kYellow) +
             "\n";
    case v1::Result::ENDING_SHARD:
      return fmt::format("One of {} shards of a job{} games; 'carcsim merge' adds them up.\n", result.shard_count(),
                         of_all);
    case v1::Result::ENDING_STOPPED: return "It stopped by itself, on reaching the precision asked for.\n";
    default: return job.has_stopping() ? "It reached its limit of games before the precision asked for.\n" : "";
  }
}

std::string HeadingText(const v1::Result& result) {
  const v1::Job& job = result.job();
  std::string text = fmt::format("{}: {}, seed {}\n", Styled(GamesText(result.tally().games()), Style::kBold),
                                 RulesText(MatchOfJob(job).rules), job.seed());
  if (!job.start().empty()) text += "Each game goes on from this position. " + StartText(job);
  if (!job.moves().empty()) {
    text += fmt::format("Each deck was played once after each of {} moves.\n", job.moves_size());
  } else if (GamesPerDeck(job) > 1) {
    text += fmt::format("Each of {} decks was played {} times, with the seats rotated.\n",
                        WithCommas(result.tally().decks()), GamesPerDeck(job));
  }
  if (!result.warning().empty()) text += Styled("Warning: " + Printable(result.warning()), Style::kRed) + "\n";
  return text + EndingText(result);
}

std::string SidesText(const std::string& heading, const std::vector<SideSummary>& sides) {
  std::vector<TextTable::Column> columns = {{heading, Align::kLeft}, {"mean score"}, {"win rate"}, {"stddev"}, {"min"}};
  for (const int percent : kQuantilePercents) columns.push_back({fmt::format("{}%", percent)});
  columns.push_back({"max"});
  TextTable table(columns);
  for (const SideSummary& side : sides) {
    std::vector<std::string> cells = {side.name, EstimateText(side.score.mean), RateText(side.win_rate),
                                      fmt::format("{:.2f}", side.score.deviation.value),
                                      std::to_string(side.score.Lowest())};
    for (const Estimate& quantile : side.score.quantiles) cells.push_back(fmt::format("{:.0f}", quantile.value));
    cells.push_back(std::to_string(side.score.Highest()));
    table.AddRow(cells);
  }
  return table.Text();
}

std::string PointsText(const std::vector<SideSummary>& bots) {
  std::vector<TextTable::Column> columns = {{"points from", Align::kLeft}};
  for (const SideSummary& bot : bots) columns.push_back({bot.name});
  TextTable table(columns);
  for (size_t source = 0; source < bots.front().points.size(); ++source) {
    std::vector<std::string> cells = {bots.front().points[source].name};
    for (const SideSummary& bot : bots) cells.push_back(EstimateText(bot.points[source].estimate));
    table.AddRow(cells);
  }
  return table.Text();
}

std::string ExtremesText(const v1::Result& result) {
  const v1::Tally& tally = result.tally();
  std::string text =
      fmt::format("Highest score {} (game {}), lowest {} (game {}); closest margin {} (game {}).\n",
                  tally.highest_score().value(), tally.highest_score().game(), tally.lowest_score().value(),
                  tally.lowest_score().game(), tally.closest_game().value(), tally.closest_game().game());
  if (result.job().start().empty() && !HasExternalBot(result.job())) {
    text += fmt::format("To see one: carcsim game {} --index {}\n", JobArguments(result.job()),
                        tally.highest_score().game());
  }
  return text;
}

std::string TimingText(const v1::Result& result) {
  std::string text =
      fmt::format("{}, {} of CPU", DurationText(result.wall_seconds()), DurationText(result.cpu_seconds()));
  if (result.wall_seconds() <= 0) return text;
  return fmt::format("{}, {} games/s", text, WithCommas(std::llround(result.tally().games() / result.wall_seconds())));
}

void AddCsvEstimate(const Estimate& estimate, std::vector<std::string>& cells) {
  cells.push_back(fmt::format("{}", estimate.value));
  cells.push_back(estimate.interval ? fmt::format("{}", estimate.interval->low) : "");
  cells.push_back(estimate.interval ? fmt::format("{}", estimate.interval->high) : "");
}

}  // namespace

std::string EstimateText(const Estimate& estimate) { return ScaledText(estimate, 1, 2, ""); }
std::string RateText(const Estimate& rate) { return ScaledText(rate, 100, 1, "%"); }

std::string ResultText(const v1::Result& result) {
  std::string text = HeadingText(result);
  if (result.tally().games() > 0) {
    const Summary summary = Summarise(result);
    text += "\n" + SidesText("seat", summary.seats) + "\n" + SidesText("bot", summary.bots);
    text += "\n" + PointsText(summary.bots) + "\n" + HistogramText("score", summary.score.histogram);
    text += fmt::format("\nThe winner leads by {} on average. Each ± is a 95% interval.\n",
                        EstimateText(summary.winning_margin.mean));
    text += ExtremesText(result);
  }
  return text + fmt::format("digest {}  ({})\n", result.digest(), TimingText(result));
}

std::string ResultCsv(const v1::Result& result) {
  const Summary summary = Summarise(result);
  std::vector<std::string> headings = {"by", "name", "games", "ending"};
  for (const std::string figure : {"mean", "stddev", "win_rate", "margin"}) {
    headings.insert(headings.end(), {figure, figure + "_low", figure + "_high"});
  }
  headings.emplace_back("min");
  for (const int percent : kQuantilePercents) headings.push_back(fmt::format("q{:02}", percent));
  headings.emplace_back("max");
  for (const NamedEstimate& source : summary.seats.front().points) headings.push_back(source.name);

  std::string text = CsvLine(headings);
  const auto add_row = [&](const std::string& by, const SideSummary& side) {
    std::vector<std::string> cells = {by, side.name, std::to_string(result.tally().games()),
                                      EndingName(result.ending())};
    for (const Estimate& figure : {side.score.mean, side.score.deviation, side.win_rate, side.margin})
      AddCsvEstimate(figure, cells);
    cells.push_back(std::to_string(side.score.Lowest()));
    for (const Estimate& quantile : side.score.quantiles) cells.push_back(fmt::format("{}", quantile.value));
    cells.push_back(std::to_string(side.score.Highest()));
    for (const NamedEstimate& source : side.points) cells.push_back(fmt::format("{}", source.estimate.value));
    text += CsvLine(cells);
  };
  for (const SideSummary& seat : summary.seats) add_row("seat", seat);
  for (const SideSummary& bot : summary.bots) add_row("bot", bot);
  return text;
}

}  // namespace carcsim
