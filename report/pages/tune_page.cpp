#include "report/pages/figures.h"
#include "report/pages/pages.h"
#include "report/text/command_lines.h"

namespace carcsim {
namespace {

Html WeightOverTime(const TuningResult& result, int index) {
  const v1::Tuning::Weight& weight = result.request.weights(index);
  const double start = weight.start(), nudge = weight.nudge();
  Axis x(Unit::kWhole, "games"), y;
  x.FitTightly();
  // At least a nudge is in view, or a weight that hardly moved would look as restless as the others.
  y.Cover(Estimate{start, Interval{start - nudge / 2, start + nudge / 2}});
  std::vector<PlotPoint> path;
  for (const auto& point : result.history) {
    path.push_back({static_cast<double>(point.games()), {point.weights(index)}});
    x.Cover(path.back().x);
    y.Cover(path.back().y);
  }
  Plot plot(x, y);
  plot.Level(start, "");
  plot.Line(path);
  if (!path.empty()) plot.Dot(path.back(), path.back().y.value);
  const std::string& name = weight.name();
  return Panel(Markup("{} <small>from {} to {}</small>", name, start, static_cast<double>(result.tuned[index])),
               plot.Draw("The weight " + name + " as the games were played"));
}

}  // namespace

Page PageOf(const TuningResult& result) {
  const std::optional<ComparisonResult>& comparison = result.comparison;
  Page page = PageOfResult("Tuning", result.totals);
  page.command = CommandLine(result.request);
  page.answer =
      !comparison ? "The tuning was interrupted, so its weights have not been tested." : VerdictSentence(*comparison);
  page.setting = fmt::format("{} of {} tuned in {}.", CountedText(result.request.weights_size(), "weight"),
                             result.request.start().name(), SettingText(result.totals.games, result.request.table()));
  Html panels;
  for (int weight = 0; weight < result.request.weights_size(); ++weight) panels += WeightOverTime(result, weight);
  page.AddSection("The weights over time", "The dashed line is where each started.", Panels(panels));
  if (!comparison) return page;
  page.setting += fmt::format(" The tuned bot then met its starting point in {}.",
                              CountedText(comparison->tally().games(), "fresh game"));
  AddComparisonSections(page, *comparison);
  return page;
}

}  // namespace carcsim
