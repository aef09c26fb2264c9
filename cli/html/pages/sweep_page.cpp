#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "cli/html/pages/command_lines.h"
#include "cli/html/pages/figures.h"
#include "cli/html/pages/pages.h"
#include "cli/studies/sweep_result.h"
#include "engine/records/notation.h"
#include "platform/system/text_table.h"

namespace carcsim {
namespace {

// In the order of SweepMeasure.
constexpr std::array<std::string_view, kSweepMeasureNames.size()> kMeasureMeanings = {
    "The first bot's mean score", "The first bot's win rate", "The first bot's score less the best of the others'",
    "The first seat's win rate less an even share", "The first seat's score less the others' mean"};

Unit UnitOf(SweepMeasure measure) { return IsRate(measure) ? Unit::kRate : Unit::kNumber; }

class SweepView {
 public:
  explicit SweepView(const Json& result)
      : result_(result),
        plan_(SweepPlan::FromJson(result.at("job"))),
        measure_(kSweepMeasureNames[Index(plan_.measure)]),
        unit_(UnitOf(plan_.measure)) {
    for (const Json& row : result.at("rows")) {
      if (row.at("games") != 0) rows_.push_back(&row);
    }
  }

  void Fill(Page& page) const {
    page.answer = rows_.empty() ? "No games were played." : Answer();
    if (rows_.empty()) return;
    const std::string* curve_key = NumericKey();
    page.AddSection(fmt::format("The {} by {}", NameInWords(measure_), fmt::join(plan_.keys, " and ")),
                    fmt::format("{}. Each measure's intervals hold for all rows together, 95% of the time.",
                                kMeasureMeanings[Index(plan_.measure)]),
                    curve_key ? Curves(*curve_key) : DotRows(RowsOf(measure_), Axis(unit_), Neutral()));
    if (rows_.size() > 1) {
      page.AddSection("Against the first row",
                      "All rows play the same decks, so the luck that they share drops out of a difference.",
                      DotRows(RowsOf(measure_ + "_difference"), Axis(unit_), 0));
    }
    page.AddSection("All measures", "", Table());
  }

 private:
  std::string Label(const Json& row, std::string_view but = "") const {
    std::vector<std::string> pairs;
    for (const std::string& key : plan_.keys) {
      if (key != but) pairs.push_back(fmt::format("{} = {}", key, TextAt(row.at("values"), key)));
    }
    return fmt::to_string(fmt::join(pairs, ", "));
  }
  std::string ShortLabel(const Json& row) const {
    return plan_.keys.size() == 1 ? TextAt(row.at("values"), plan_.keys[0]) : Label(row);
  }

  std::string Answer() const {
    const Json& fresh = result_.at("best");
    if (fresh.is_null()) {
      const Json& best = *std::ranges::max(rows_, {}, [&](const Json* row) { return row->at(measure_).get<double>(); });
      return fmt::format("So far the {} is highest with {}: {}.", NameInWords(measure_), Label(best),
                         FigureText(EstimateAt(best, measure_), unit_));
    }
    const Estimate gain = EstimateAt(fresh, measure_ + "_difference");
    const bool doubtful = fresh.at("row") != 0 && (!gain.interval || gain.interval->low <= 0);
    return fmt::format("The {} {} highest with {}: {} on fresh decks{}.", NameInWords(measure_),
                       doubtful ? "came out" : "is", Label(fresh), FigureText(EstimateAt(fresh, measure_), unit_),
                       doubtful ? ", not clearly above the first row" : "");
  }

  // The value that means no advantage, where all rows have the same.
  std::optional<double> Neutral() const {
    if (plan_.measure == SweepMeasure::kScore) return std::nullopt;
    if (plan_.measure != SweepMeasure::kWinRate) return 0;
    if (std::ranges::count(plan_.keys, "players") > 0) return std::nullopt;
    return 1.0 / CheckedJob(result_.at("results").at(0)).rules().players();
  }

  // The last key that takes several values, all of them numbers.
  const std::string* NumericKey() const {
    const std::string* found = nullptr;
    for (const std::string& key : plan_.keys) {
      const auto value = [&](const Json* row) { return ParseNumber(TextAt(row->at("values"), key)); };
      const auto differs = [&](const Json* row) { return value(row) != value(rows_.front()); };
      const auto is_number = [&](const Json* row) { return value(row).has_value(); };
      if (std::ranges::all_of(rows_, is_number) && std::ranges::any_of(rows_, differs)) found = &key;
    }
    return found;
  }

  // One for each combination of the other keys.
  Html Curves(const std::string& key) const {
    Axis x(Unit::kWhole, key), y(unit_, NameInWords(measure_));
    x.FitTightly();
    const std::optional<double> neutral = Neutral();
    if (neutral) y.Cover(*neutral);
    using Curve = std::pair<std::string, std::vector<PlotPoint>>;
    std::vector<Curve> curves;
    for (const Json* row : rows_) {
      const PlotPoint point{static_cast<double>(*ParseNumber(TextAt(row->at("values"), key))),
                            EstimateAt(*row, measure_)};
      x.Cover(point.x);
      y.Cover(point.y);
      const auto curve = std::ranges::find(curves, Label(*row, key), &Curve::first);
      (curve == curves.end() ? curves.emplace_back(Curve{Label(*row, key), {}}) : *curve).second.push_back(point);
    }
    Html panels;
    for (auto& [label, points] : curves) {
      std::ranges::sort(points, {}, &PlotPoint::x);
      Plot plot(x, y);
      plot.Band(points);
      if (neutral) plot.Level(*neutral, "");
      plot.Line(points);
      for (const PlotPoint& point : points) plot.Dot(point, fmt::format("{}: {}", point.x, FigureText(point.y, unit_)));
      const Html picture = plot.Draw(fmt::format("The {} by {}, in the band of its intervals", y.title(), key));
      panels += label.empty() ? picture : Panel(label, picture);
    }
    return plan_.keys.size() == 1 ? panels : Panels(panels);
  }

  std::vector<EstimateRow> RowsOf(const std::string& figure) const {
    std::vector<EstimateRow> rows;
    for (const Json* row : rows_) {
      const Estimate estimate = EstimateAt(*row, figure);
      const Html difference =
          row->at("row") == 0 ? Markup("<small>the first</small>") : SignedFigureHtml(estimate, unit_);
      rows.push_back({ShortLabel(*row), estimate, figure == measure_ ? FigureHtml(estimate, unit_) : difference});
    }
    return rows;
  }

  Html Table() const {
    std::vector<Html> headings = {plan_.keys.size() == 1 ? plan_.keys[0] : "", "games"};
    for (const std::string_view name : kSweepMeasureNames) headings.emplace_back(NameInWords(name));
    HtmlTable table(headings);
    const auto add_row = [&](const Html& label, const Json& row) {
      std::vector<Html> cells = {label, WithCommas(row.at("games"))};
      for (size_t i = 0; i < kSweepMeasureNames.size(); ++i) {
        cells.push_back(
            FigureHtml(EstimateAt(row, std::string(kSweepMeasureNames[i])), UnitOf(static_cast<SweepMeasure>(i))));
      }
      table.AddRow(cells);
    };
    for (const Json* row : rows_) add_row(ShortLabel(*row), *row);
    if (const Json& best = result_.at("best"); !best.is_null())
      add_row(Markup("{} <small>on fresh decks</small>", ShortLabel(best)), best);
    return table.Draw();
  }

  const Json& result_;
  SweepPlan plan_;
  std::string measure_;
  Unit unit_;
  std::vector<const Json*> rows_;  // Those with games.
};

}  // namespace

Page SweepPage(const Json& result) {
  const Json& first = result.at("results").at(0);
  Page page = PageOfResult("Sweep", result);
  page.setting = fmt::format("{} in all. The first row has {}; played by {}.", CountedText(result.at("games"), "game"),
                             SettingText(first, CheckedJob(first)), fmt::join(DistinctNames(first.at("bots")), ", "));
  page.command = SweepCommandLine(result);
  SweepView(result).Fill(page);
  return page;
}

}  // namespace carcsim
