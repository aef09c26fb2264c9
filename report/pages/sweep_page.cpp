#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "engine/records/notation.h"
#include "platform/system/text_table.h"
#include "report/pages/figures.h"
#include "report/pages/pages.h"
#include "report/text/command_lines.h"

namespace carcsim {
namespace {

// In the order of SweepMeasure.
constexpr std::array<std::string_view, kSweepMeasureNames.size()> kMeasureMeanings = {
    "The first bot's mean score", "The first bot's win rate", "The first bot's score less the best of the others'",
    "The first seat's win rate less an even share", "The first seat's score less the others' mean"};

Unit UnitOf(SweepMeasure measure) { return IsRate(measure) ? Unit::kRate : Unit::kNumber; }

class SweepView {
  using Row = SweepResult::Row;

 public:
  explicit SweepView(const SweepResult& result)
      : result_(result),
        plan_(result.plan),
        at_(Index(plan_.measure)),
        measure_(kSweepMeasureNames[at_]),
        unit_(UnitOf(plan_.measure)) {
    for (const Row& row : result.rows) {
      if (row.games != 0) rows_.push_back(&row);
    }
  }

  void Fill(Page& page) const {
    page.answer = rows_.empty() ? "No games were played." : Answer();
    if (rows_.empty()) return;
    const std::string* curve_key = NumericKey();
    page.AddSection(fmt::format("The {} by {}", NameInWords(measure_), fmt::join(plan_.keys, " and ")),
                    fmt::format("{}. Each measure's intervals hold for all rows together, 95% of the time.",
                                kMeasureMeanings[Index(plan_.measure)]),
                    curve_key ? Curves(*curve_key) : DotRows(RowsOf(/*differences=*/false), Axis(unit_), Neutral()));
    if (rows_.size() > 1) {
      page.AddSection("Against the first row",
                      "All rows play the same decks, so the luck that they share drops out of a difference.",
                      DotRows(RowsOf(/*differences=*/true), Axis(unit_), 0));
    }
    page.AddSection("All measures", "", Table());
  }

 private:
  const std::string& ValueOf(const Row& row, const std::string& key) const {
    return plan_.rows[row.index][std::ranges::find(plan_.keys, key) - plan_.keys.begin()];
  }

  std::string Label(const Row& row, std::string_view but = "") const {
    std::vector<std::string> pairs;
    for (const std::string& key : plan_.keys) {
      if (key != but) pairs.push_back(fmt::format("{} = {}", key, ValueOf(row, key)));
    }
    return fmt::to_string(fmt::join(pairs, ", "));
  }
  std::string ShortLabel(const Row& row) const {
    return plan_.keys.size() == 1 ? ValueOf(row, plan_.keys[0]) : Label(row);
  }

  std::string Answer() const {
    if (!result_.best) {
      const Row& best = *std::ranges::max(rows_, {}, [&](const Row* row) { return row->figures[at_].value; });
      return fmt::format("So far the {} is highest with {}: {}.", NameInWords(measure_), Label(best),
                         FigureText(best.figures[at_], unit_));
    }
    const Row& fresh = *result_.best;
    const Estimate gain = fresh.differences[at_];
    const bool doubtful = fresh.index != 0 && (!gain.interval || gain.interval->low <= 0);
    return fmt::format("The {} {} highest with {}: {} on fresh decks{}.", NameInWords(measure_),
                       doubtful ? "came out" : "is", Label(fresh), FigureText(fresh.figures[at_], unit_),
                       doubtful ? ", not clearly above the first row" : "");
  }

  // The value that means no advantage, where all rows have the same.
  std::optional<double> Neutral() const {
    if (plan_.measure == SweepMeasure::kScore) return std::nullopt;
    if (plan_.measure != SweepMeasure::kWinRate) return 0;
    if (std::ranges::count(plan_.keys, "players") > 0) return std::nullopt;
    return 1.0 / result_.results.front().job().rules().players();
  }

  // The last key that takes several values, all of them numbers.
  const std::string* NumericKey() const {
    const std::string* found = nullptr;
    for (const std::string& key : plan_.keys) {
      const auto value = [&](const Row* row) { return ParseNumber(ValueOf(*row, key)); };
      const auto differs = [&](const Row* row) { return value(row) != value(rows_.front()); };
      const auto is_number = [&](const Row* row) { return value(row).has_value(); };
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
    for (const Row* row : rows_) {
      const PlotPoint point{static_cast<double>(*ParseNumber(ValueOf(*row, key))), row->figures[at_]};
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

  std::vector<EstimateRow> RowsOf(bool differences) const {
    std::vector<EstimateRow> rows;
    for (const Row* row : rows_) {
      const Estimate estimate = (differences ? row->differences : row->figures)[at_];
      const Html difference = row->index == 0 ? Markup("<small>the first</small>") : SignedFigureHtml(estimate, unit_);
      rows.push_back({ShortLabel(*row), estimate, differences ? difference : FigureHtml(estimate, unit_)});
    }
    return rows;
  }

  Html Table() const {
    std::vector<Html> headings = {plan_.keys.size() == 1 ? plan_.keys[0] : "", "games"};
    for (const std::string_view name : kSweepMeasureNames) headings.emplace_back(NameInWords(name));
    HtmlTable table(headings);
    const auto add_row = [&](const Html& label, const Row& row) {
      std::vector<Html> cells = {label, WithCommas(row.games)};
      for (size_t i = 0; i < kSweepMeasureNames.size(); ++i) {
        cells.push_back(FigureHtml(row.figures[i], UnitOf(static_cast<SweepMeasure>(i))));
      }
      table.AddRow(cells);
    };
    for (const Row* row : rows_) add_row(ShortLabel(*row), *row);
    if (const std::optional<Row>& best = result_.best)
      add_row(Markup("{} <small>on fresh decks</small>", ShortLabel(*best)), *best);
    return table.Draw();
  }

  const SweepResult& result_;
  const SweepPlan& plan_;
  size_t at_;  // Of the measure, among a row's figures.
  std::string measure_;
  Unit unit_;
  std::vector<const Row*> rows_;  // Those with games.
};

}  // namespace

Page PageOf(const SweepResult& result) {
  const RunResult first(result.results.front());
  Page page = PageOfResult("Sweep", result.totals);
  page.setting =
      fmt::format("{} in all. The first row has {}; played by {}.", CountedText(result.totals.games, "game"),
                  SettingText(first.tally().games(), first.job()), fmt::join(DistinctNames(first.bots), ", "));
  page.command = CommandLine(result.request);
  SweepView(result).Fill(page);
  return page;
}

}  // namespace carcsim
