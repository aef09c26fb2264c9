#include <nlohmann/json.hpp>

#include "cli/html/pages/command_lines.h"
#include "cli/html/pages/figures.h"
#include "cli/html/pages/pages.h"

namespace carcsim {
namespace {

std::string LeastDifferenceText(const Json& test) {
  return fmt::format("{} {}", test.at("smallest_difference").get<double>(),
                     test.at("by") == "wins" ? "normalized Elo" : "points a game");
}

Html TestPath(const Json& test, const std::string& a) {
  const double lower = test.at("lower_bound"), upper = test.at("upper_bound");
  const bool sequential = test.at("sequential");
  Axis x(Unit::kWhole, "games"), y(Unit::kNumber, "evidence (log-likelihood ratio)");
  x.FitTightly();
  x.Cover(0);
  y.Cover(Estimate{0, Interval{1.2 * lower, 1.2 * upper}});
  std::vector<PlotPoint> better = {{0, {}}}, worse = better;
  for (const Json& point : test.at("path")) {
    const double games = point.at("games");
    better.push_back({games, {point.at("llr_better").get<double>()}});
    worse.push_back({games, {point.at("llr_worse").get<double>()}});
    x.Cover(games);
    y.Cover(better.back().y);
    y.Cover(worse.back().y);
  }
  Plot plot(x, y);
  if (sequential) {
    plot.Level(upper, fmt::format("accepted at {:.2f}", upper));
    plot.Level(lower, fmt::format("rejected at {:.2f}", lower));
  }
  plot.Line(better, 0, a + " is better");
  plot.Line(worse, 1, a + " is worse");
  plot.Dot(better.back(), better.back().y.value);
  plot.Dot(worse.back(), worse.back().y.value);
  return plot.Draw("The evidence for each claim, as the games were played");
}

}  // namespace

std::string VerdictSentence(const Json& comparison) {
  const std::vector<std::string> names = DistinctNames(comparison.at("bots"));
  if (names.size() < 2 || comparison.at("games") == 0) return "No games were played.";
  const std::string verdict = TextAt(comparison, "verdict");
  if (verdict == "no-difference") {
    return fmt::format("{} and {} are as good as each other, to within {}.", names[0], names[1],
                       LeastDifferenceText(comparison.at("test")));
  }
  if (verdict == "undecided") {
    return fmt::format("After {} it is undecided whether {} is better than {}.",
                       CountedText(comparison.at("games"), "game"), names[0], names[1]);
  }
  if (comparison.at("test").at("by") != "wins") {
    return fmt::format("{} is {} than {}: its lead is {} points a game.", names[0], verdict, names[1],
                       FigureText(EstimateAt(comparison, "margin")));
  }
  return fmt::format("{} is {} than {}: it wins {} of the games.", names[0], verdict, names[1],
                     FigureText(EstimateAt(comparison, "win_rate"), Unit::kRate));
}

void AddComparisonSections(Page& page, const Json& comparison) {
  const std::vector<std::string> names = DistinctNames(comparison.at("bots"));
  if (names.size() < 2 || comparison.at("games") == 0) return;
  const Json& test = comparison.at("test");
  const Estimate elo = EstimateAt(comparison, "elo"), margin = EstimateAt(comparison, "margin");
  const Interval elo_range = elo.interval.value_or(Interval{elo.value, elo.value});
  page.AddHighlight(FigureHtml(EstimateAt(comparison, "win_rate"), Unit::kRate), "win rate of " + names[0]);
  page.AddHighlight(Markup("{} <small>{}</small>", fmt::format("{:+.0f}", elo.value),
                           fmt::format("{:+.0f} to {:+.0f}", elo_range.low, elo_range.high)),
                    "Elo");
  page.AddHighlight(SignedFigureHtml(margin), "points a game");
  page.AddHighlight(FigureHtml(EstimateAt(comparison, "played_differently"), Unit::kRate),
                    "of decks played differently");

  const std::string_view method =
      test.at("sequential") == true
          ? "The test stops when one claim is accepted or both are rejected. Intervals are 95%, widened for that stop."
          : "The verdict was given once, at the end, so the path had no bounds. Intervals are 95%.";
  page.AddSection(
      "The test",
      fmt::format("By {}, for a difference of {} or more, with alpha {} each way and beta {}. {}", TextAt(test, "by"),
                  LeastDifferenceText(test), test.at("alpha").get<double>(), test.at("beta").get<double>(), method),
      TestPath(test, names[0]));

  std::vector<EstimateRow> leads = {{Markup("<b>in all</b>"), margin, SignedFigureHtml(margin)}};
  for (const auto& [source, difference] : comparison.at("point_differences").items()) {
    const Estimate lead = EstimateAt(difference, "mean");
    leads.push_back({NameInWords(source), lead, SignedFigureHtml(lead)});
  }
  page.AddSection("Where the difference is made",
                  fmt::format("The points of {} less those of {}, in one game.", names[0], names[1]),
                  BarRows(leads, Axis()));
}

Page ComparePage(const Json& result) {
  const v1::Job job = ComparedJob(result);
  Page page = PageOfResult("Comparison", result);
  page.answer = VerdictSentence(result);
  page.setting = SettingText(result, job) +
                 (job.bots_size() > 2 ? fmt::format("; {} in the other seats.", job.bots(2).name()) : ".");
  page.command = CompareCommandLine(job);
  if (result.at("games") == 0) return page;
  AddComparisonSections(page, result);
  AddScoreSections(page, result);
  AddGameSections(page, result);
  return page;
}

}  // namespace carcsim
