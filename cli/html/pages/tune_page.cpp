#include <nlohmann/json.hpp>

#include "cli/html/pages/command_lines.h"
#include "cli/html/pages/figures.h"
#include "cli/html/pages/pages.h"

namespace carcsim {
namespace {

Html WeightOverTime(const Json& result, size_t index) {
  const Json& weight = result.at("weights").at(index);
  const double start = weight.at("start"), nudge = result.at("job").at("weights").at(index).at("nudge");
  Axis x(Unit::kWhole, "games"), y;
  x.FitTightly();
  // At least a nudge is in view, or a weight that hardly moved would look as restless as the others.
  y.Cover(Estimate{start, Interval{start - nudge / 2, start + nudge / 2}});
  std::vector<PlotPoint> path;
  for (const Json& point : result.at("history")) {
    path.push_back({point.at("games").get<double>(), {point.at("weights").at(index).get<double>()}});
    x.Cover(path.back().x);
    y.Cover(path.back().y);
  }
  Plot plot(x, y);
  plot.Level(start, "");
  plot.Line(path);
  if (!path.empty()) plot.Dot(path.back(), path.back().y.value);
  const std::string name = TextAt(weight, "name");
  return Panel(Markup("{} <small>from {} to {}</small>", name, start, weight.at("tuned").get<double>()),
               plot.Draw("The weight " + name + " as the games were played"));
}

}  // namespace

Page TunePage(const Json& result) {
  const v1::Job table = TableOfTuning(result);
  const Json& comparison = result.at("comparison");
  Page page = PageOfResult("Tuning", result);
  page.command = TuneCommandLine(result);
  page.answer = comparison.is_null() ? "The tuning was interrupted, so its weights have not been tested."
                                     : VerdictSentence(comparison);
  page.setting = fmt::format("{} of {} tuned in {}.", CountedText(result.at("weights").size(), "weight"),
                             table.bots(0).name(), SettingText(result, table));
  Html panels;
  for (size_t weight = 0; weight < result.at("weights").size(); ++weight) panels += WeightOverTime(result, weight);
  page.AddSection("The weights over time", "The dashed line is where each started.", Panels(panels));
  if (comparison.is_null()) return page;
  page.setting += fmt::format(" The tuned bot then met its starting point in {}.",
                              CountedText(comparison.at("games"), "fresh game"));
  AddComparisonSections(page, comparison);
  return page;
}

}  // namespace carcsim
