#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "cli/html/pages/command_lines.h"
#include "cli/html/pages/figures.h"
#include "cli/html/pages/pages.h"
#include "engine/text/input_error.h"
#include "platform/system/text_table.h"
#include "platform/text/numbers.h"
#include "report/board/board_picture.h"

namespace carcsim {
namespace {

constexpr int kMaxBars = 60;
constexpr int64_t kFarthestScore = 1'000'000'000;

// Histograms on common axes, so that they can be compared by eye.
class Histograms {
 public:
  Histograms(const std::vector<const Json*>& distributions, const std::string& title) : x_(Unit::kWhole, title) {
    double lowest = kFarthestScore, highest = -kFarthestScore;
    for (const Json* distribution : distributions) {
      lowest = std::min(lowest, distribution->at("min").get<double>());
      highest = std::max(highest, distribution->at("max").get<double>());
    }
    width_ = RoundStep(std::clamp<double>((highest - lowest) / kMaxBars, 1, kFarthestScore));
    x_.FitTightly();
    y_.Cover(0);
    for (const Json* distribution : distributions) {
      for (const auto& [first, share] : Shares(*distribution)) {
        x_.Cover(Estimate{first, Span(first)});
        y_.Cover(share);
      }
    }
  }

  Html Draw(const Json& distribution) const {
    Plot plot(x_, y_);
    for (const auto& [first, share] : Shares(distribution)) {
      const std::string values =
          width_ == 1 ? fmt::format("{}", first) : fmt::format("{} to {}", first, first + width_ - 1);
      plot.Bar(Span(first), share, fmt::format("{}: {:.3g}%", values, 100 * share));
    }
    const double mean = distribution.at("mean");
    plot.Upright(mean, fmt::format("mean {:.1f}", mean));
    return plot.Draw(Markup("The distribution of the {}, with a mean of {}", x_.title(), mean));
  }

 private:
  Interval Span(double first) const { return {first - 0.5, first + width_ - 0.5}; }

  // By each bar's first value.
  std::map<double, double> Shares(const Json& distribution) const {
    std::map<double, double> shares;
    double total = 0;
    for (const auto& [value, count] : distribution.at("histogram").items()) {
      shares[std::floor(ParseInteger(value, {-kFarthestScore, kFarthestScore}) / width_) * width_] +=
          count.get<double>();
      total += count.get<double>();
    }
    for (auto& [first, share] : shares) share /= std::max(total, 1.0);
    return shares;
  }

  double width_;
  Axis x_, y_{Unit::kRate, "how often"};
};

size_t MostFrequentWinner(const Json& sides) {
  return std::ranges::max_element(sides, {}, [](const Json& side) { return side.at("win_rate").get<double>(); }) -
         sides.begin();
}

Html ScoreTable(const Json& run) {
  HtmlTable table({"", "mean", "deviation", "lowest", "5%", "25%", "median", "75%", "95%", "highest"});
  for (const Json* sides : {&run.at("bots"), &run.at("seats")}) {
    const std::vector<std::string> names = DistinctNames(*sides);
    for (size_t i = 0; i < names.size(); ++i) {
      const Json& side = sides->at(i);
      std::vector<Html> cells = {names[i], FigureHtml(EstimateAt(side, "mean")), FigureHtml(EstimateAt(side, "stddev")),
                                 side.at("min").get<double>()};
      for (const char* key : {"q05", "q25", "q50", "q75", "q95"})
        cells.emplace_back(side.at("quantiles").at(key).get<double>());
      cells.emplace_back(side.at("max").get<double>());
      table.AddRow(cells);
    }
  }
  return table.Draw();
}

Html PointsBySource(const Json& bots) {
  Axis axis;
  std::vector<std::pair<double, std::string>> sources;
  for (const auto& source : bots.at(0).at("points").items()) {
    double total = 0;
    for (const Json& bot : bots) {
      const Estimate points = EstimateAt(bot.at("points").at(source.key()), "mean");
      axis.Cover(points);
      total += points.value;
    }
    sources.emplace_back(-total, source.key());
  }
  std::ranges::sort(sources);
  const std::vector<std::string> names = DistinctNames(bots);
  Html panels;
  for (size_t bot = 0; bot < names.size(); ++bot) {
    std::vector<EstimateRow> rows;
    for (const auto& [order, source] : sources) {
      const Estimate points = EstimateAt(bots.at(bot).at("points").at(source), "mean");
      rows.push_back({NameInWords(source), points, FigureHtml(points)});
    }
    panels += Panel(names[bot], BarRows(rows, axis));
  }
  return Panels(panels);
}

Html NotableGames(const Json& extremes, const v1::Job& job) {
  HtmlTable table({"", "points", "game number"});
  for (const auto& [key, meaning] : {std::pair{"highest_score", "the highest score"},
                                     {"lowest_score", "the lowest score"},
                                     {"closest_game", "the closest margin"},
                                     {"widest_game", "the widest margin"}}) {
    table.AddRow({meaning, extremes.at(key).at("value").get<int>(), extremes.at(key).at("game").get<uint64_t>()});
  }
  return table.Draw() + Markup("<pre id='game-command'>{} | carcsim replay - --html game.html</pre>",
                               GameCommandLine(job, extremes.at("highest_score").at("game")));
}

}  // namespace

std::string RunAnswer(const Json& run, const v1::Job& job) {
  const Json &bots = run.at("bots"), &seats = run.at("seats");
  const auto win_rate = [](const Json& side) { return FigureText(EstimateAt(side, "win_rate"), Unit::kRate); };
  if (!job.start().empty()) {
    const Json& seat = seats.at(MostFrequentWinner(seats));
    return fmt::format("From this position, {} wins most often: {} of the games.", TextAt(seat, "name"),
                       win_rate(seat));
  }
  if (bots.size() == 1) {
    return fmt::format("A player scores {} points on average, and the starter wins {} of the games.",
                       FigureText(EstimateAt(run.at("score"), "mean")), win_rate(seats.at(0)));
  }
  const size_t best = MostFrequentWinner(bots);
  const Json& leader = bots.at(best);
  const auto is_close = [&](const Json& other) {
    const Estimate own = EstimateAt(leader, "win_rate"), theirs = EstimateAt(other, "win_rate");
    return &other != &leader && (!own.interval || !theirs.interval || theirs.interval->high >= own.interval->low);
  };
  const std::string name = DistinctNames(bots)[best];
  if (std::ranges::any_of(bots, is_close)) {
    return fmt::format("No bot is clearly ahead: {} won most, {} of the games.", name, win_rate(leader));
  }
  return fmt::format("{} wins {} of the games, with {} points on average.", name, win_rate(leader),
                     FigureText(EstimateAt(leader, "mean")));
}

Html WinRates(const Json& sides, int players) {
  const std::vector<std::string> names = DistinctNames(sides);
  std::vector<EstimateRow> rows;
  for (const Json& side : sides) {
    const Estimate rate = EstimateAt(side, "win_rate");
    rows.push_back({names[rows.size()], rate, FigureHtml(rate, Unit::kRate)});
  }
  return DotRows(rows, Axis(Unit::kRate), 1.0 / players);
}

void AddScoreSections(Page& page, const Json& run) {
  const Json& sides = TextAt(run.at("job"), "start").empty() ? run.at("bots") : run.at("seats");
  const std::vector<std::string> names = DistinctNames(sides);
  std::vector<const Json*> distributions;
  for (const Json& side : sides) distributions.push_back(&side);
  const Histograms scores(distributions, "final score");
  Html panels;
  for (size_t side = 0; side < names.size(); ++side) panels += Panel(names[side], scores.Draw(sides.at(side)));
  page.AddSection("Scores", "", Panels(panels) + ScoreTable(run));

  const Json& margin = run.at("winning_margin");
  page.AddSection("Winning margins",
                  Markup("The winner's lead over the runner-up. Half of the games are decided by {} points or fewer.",
                         margin.at("quantiles").at("q50").get<double>()),
                  Histograms({&margin}, "winning margin").Draw(margin));
}

// Each name is looked up among all the others, which only a list as short as ours allows.
void RequireFewNames(const Json& run) {
  constexpr size_t kMaxNames = 256;
  const auto is_long = [](const Json& bot) { return bot.at("points").size() > kMaxNames; };
  if (run.at("events").size() > kMaxNames || std::ranges::any_of(run.at("bots"), is_long)) {
    throw InputError(fmt::format("the result is damaged: it has more than {} events or sources of points", kMaxNames));
  }
}

void AddGameSections(Page& page, const Json& run) {
  RequireFewNames(run);
  page.AddSection("Where the points come from", "For one player in one game.", PointsBySource(run.at("bots")));
  Html events;
  for (const auto& [name, event] : run.at("events_per_game").items()) {
    const bool never = run.at("events").at(name) == 0;
    events += Markup("<div><dt>{}</dt><dd>{}</dd></div>\n", NameInWords(name),
                     never ? Markup("<small>never</small>") : FigureHtml(EstimateAt(event, "mean")));
  }
  page.AddSection("What happens in a game", "Times a game, for all players together.",
                  Markup("<dl class='facts'>{}</dl>", events));
  page.AddSection("Games to look at",
                  "Any game can be shown again from its number. The command draws the first of these.",
                  NotableGames(run.at("extremes"), CheckedJob(run)));
}

Page RunPage(const Json& result) {
  const v1::Job job = CheckedJob(result);
  const int players = static_cast<int>(job.rules().players());
  Page page = PageOfResult("Run", result);
  page.setting =
      fmt::format("{}; played by {}.", SettingText(result, job), fmt::join(DistinctNames(result.at("bots")), ", "));
  page.command = RunCommandLine(job);
  if (!job.start().empty()) page.needs = AttachedFile(kPositionFile, job.start());
  if (job.has_stopping() && result.at("ending") == "complete") {
    page.notices.emplace_back("It reached its limit of games before the precision asked for.");
  }
  if (result.at("games") == 0) {
    page.answer = "No games were played.";
    return page;
  }
  page.answer = RunAnswer(result, job);
  page.AddHighlight(WithCommas(result.at("games")), "games");
  page.AddHighlight(FigureHtml(EstimateAt(result.at("score"), "mean")), "mean score");
  page.AddHighlight(FigureHtml(EstimateAt(result.at("winning_margin"), "mean")), "mean winning margin");
  page.AddHighlight(result.at("score").at("max").get<double>(), "highest score");

  const Html by_bot = job.bots_size() > 1 ? Panel("By bot", WinRates(result.at("bots"), players)) : Html();
  page.AddSection("Who wins",
                  "Ties are shared, and the dashed line is an even share. Each whisker and ± is a 95% interval.",
                  Panels(by_bot + Panel("By seat", WinRates(result.at("seats"), players))));
  if (!job.start().empty()) {
    Sheet sheet;
    const Html board = BoardPicture(sheet, ReplayForPage(job.start())).Draw();
    page.AddSection("The position", "Each game goes on from here.", board + sheet.Key() + sheet.Definitions());
  }
  AddScoreSections(page, result);
  AddGameSections(page, result);
  return page;
}

}  // namespace carcsim
