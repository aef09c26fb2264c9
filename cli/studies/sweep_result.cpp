#include "cli/studies/sweep_result.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "analysis/job.h"
#include "engine/text/input_error.h"
#include "engine/text/names.h"
#include "formats/results/result_json.h"
#include "platform/system/terminal.h"
#include "platform/system/text_table.h"
#include "report/text/job_text.h"
#include "report/text/result_text.h"

namespace carcsim {
namespace {

constexpr std::array kSweepMeasures = {SweepMeasure::kScore, SweepMeasure::kWinRate, SweepMeasure::kMargin,
                                       SweepMeasure::kStarterAdvantage, SweepMeasure::kStarterLead};

std::string MeasureKey(SweepMeasure measure) { return std::string(kSweepMeasureNames[static_cast<size_t>(measure)]); }

std::string MeasureWords(SweepMeasure measure) {
  std::string words = MeasureKey(measure);
  std::ranges::replace(words, '_', ' ');
  return words;
}

std::string MeasureText(SweepMeasure measure, const Estimate& estimate) {
  return IsRate(measure) ? RateText(estimate) : EstimateText(estimate);
}

bool AreAllComplete(std::span<const v1::Result> rows) {
  return StudyTotals(rows).ending == v1::Result::ENDING_COMPLETE;
}

// A row, seen beside the first.
struct SweepRow {
  Estimate Value(SweepMeasure measure) const { return EstimateMeasure(tally, measure, confidence); }
  Estimate Difference(SweepMeasure measure) const {
    return &tally == &first ? Estimate{0, Interval{0, 0}} : EstimateDifference(tally, first, measure, confidence);
  }

  const v1::Tally& tally;
  const v1::Tally& first;
  double confidence;
};

class SweepPresenter {
 public:
  SweepPresenter(const SweepPlan& plan, const SweepResults& results)
      : plan_(plan), results_(results), totals_(results.rows), again_(RowsToMeasureAgain(results.rows, plan.measure)) {
    const StudyTotals fresh(results.fresh);
    has_best_ = AreAllComplete(results.rows) && AreAllComplete(results.fresh);
    if (fresh.ending == v1::Result::ENDING_PARTIAL) totals_.ending = fresh.ending;
    if (!fresh.warning.empty()) totals_.warning = fresh.warning;
    totals_.digest = ChainDigest(totals_.digest, fresh.digest);
    totals_.cpu_seconds += fresh.cpu_seconds;
    totals_.wall_seconds = results.wall_seconds;
  }

  const StudyTotals& totals() const { return totals_; }

  std::string Text() const {
    const v1::Job& job = results_.rows.front().job();
    std::vector<std::string> bots;
    for (const v1::Bot& bot : job.bots()) bots.push_back(Printable(bot.name()));
    std::string text = totals_.Heading(fmt::format("A sweep of {}", fmt::join(plan_.keys, " and ")),
                                       fmt::format("seed {}", job.seed()));
    text += fmt::format("The first row: {}; {}\n\n{}\n", RulesText(MatchOfJob(job).rules), fmt::join(bots, ", "),
                        RowsText());
    if (has_best_) {
      text +=
          fmt::format("Highest {}: {}. On {} fresh games it has {}", MeasureWords(plan_.measure), Label(again_.back()),
                      WithCommas(Best().tally.games()), MeasureText(plan_.measure, Best().Value(plan_.measure)));
      if (again_.back() != 0) {
        text += fmt::format(", {} from the first row",
                            SignedText(MeasureText(plan_.measure, Best().Difference(plan_.measure))));
      }
      text += ".\n";
    }
    return text + "Each measure's intervals hold for all rows together, 95% of the time.\n" + totals_.Footer();
  }

  Json AsJson() const {
    Json json =
        totals_.Header("sweep", {{"measure", MeasureKey(plan_.measure)}, {"keys", plan_.keys}, {"rows", plan_.rows}});
    plan_.limits.AddTo(json["job"]);
    for (size_t row = 0; row < plan_.rows.size(); ++row) json["rows"].push_back(RowJson(row, Row(row)));
    json["best"] = has_best_ ? RowJson(again_.back(), Best()) : Json();
    json["results"] = ResultsJson(results_.rows);
    json["fresh_results"] = ResultsJson(results_.fresh);
    return json;
  }

  std::string Csv() const {
    std::vector<std::string> headings = plan_.keys;
    headings.insert(headings.end(), {"decks", "games"});
    for (const SweepMeasure measure : kSweepMeasures) {
      AddCsvHeadings(MeasureKey(measure), headings);
      AddCsvHeadings(MeasureKey(measure) + "_difference", headings);
    }
    std::string text = CsvLine(headings);
    for (size_t row = 0; row < plan_.rows.size(); ++row) text += RowCsv(row, Row(row), "common");
    return has_best_ ? text + RowCsv(again_.back(), Best(), "fresh") : text;
  }

 private:
  SweepRow Row(size_t row) const {
    return {results_.rows[row].tally(), results_.rows.front().tally(), SweepConfidence(plan_.rows.size())};
  }
  SweepRow Best() const {
    return {results_.fresh.back().tally(), results_.fresh.front().tally(), ConfidenceForEach(2)};
  }

  std::string Label(size_t row) const {
    std::vector<std::string> pairs;
    pairs.reserve(plan_.keys.size());
    for (size_t key = 0; key < plan_.keys.size(); ++key) pairs.push_back(plan_.keys[key] + "=" + plan_.rows[row][key]);
    return Printable(fmt::format("{}", fmt::join(pairs, ", ")));
  }

  std::string RowsText() const {
    const bool has_rivals = results_.rows.front().job().bots_size() > 1;
    std::vector<SweepMeasure> others = {SweepMeasure::kScore};
    others.push_back(has_rivals ? SweepMeasure::kWinRate : SweepMeasure::kStarterAdvantage);
    others.push_back(has_rivals ? SweepMeasure::kMargin : SweepMeasure::kStarterLead);
    std::erase(others, plan_.measure);
    std::vector<TextTable::Column> columns;
    columns.reserve(plan_.keys.size() + kSweepMeasures.size() + 2);
    for (const std::string& key : plan_.keys) columns.push_back({key, Align::kLeft});
    columns.insert(columns.end(), {{"games"}, {MeasureWords(plan_.measure)}, {"from the first"}});
    for (const SweepMeasure measure : others) columns.push_back({MeasureWords(measure)});
    TextTable table(columns);
    for (size_t index = 0; index < plan_.rows.size(); ++index) {
      const SweepRow row = Row(index);
      std::vector<std::string> cells = plan_.rows[index];
      cells.push_back(WithCommas(row.tally.games()));
      if (row.tally.games() > 0) {
        cells.push_back(MeasureText(plan_.measure, row.Value(plan_.measure)));
        cells.push_back(index == 0 ? "" : SignedText(MeasureText(plan_.measure, row.Difference(plan_.measure))));
        for (const SweepMeasure measure : others) cells.push_back(MeasureText(measure, row.Value(measure)));
      }
      table.AddRow(cells);
    }
    return table.Text();
  }

  Json RowJson(size_t index, const SweepRow& row) const {
    Json json = {{"row", index}, {"values", Json::object()}, {"games", row.tally.games()}};
    for (size_t key = 0; key < plan_.keys.size(); ++key) json["values"][plan_.keys[key]] = plan_.rows[index][key];
    for (const SweepMeasure measure : kSweepMeasures) {
      PutEstimate(json, MeasureKey(measure), row.Value(measure));
      PutEstimate(json, MeasureKey(measure) + "_difference", row.Difference(measure));
    }
    return json;
  }

  std::string RowCsv(size_t index, const SweepRow& row, const std::string& decks) const {
    std::vector<std::string> cells = plan_.rows[index];
    cells.insert(cells.end(), {decks, std::to_string(row.tally.games())});
    for (const SweepMeasure measure : kSweepMeasures) {
      AddCsvCells(row.Value(measure), cells);
      AddCsvCells(row.Difference(measure), cells);
    }
    return CsvLine(cells);
  }

  const SweepPlan& plan_;
  const SweepResults& results_;
  StudyTotals totals_;
  std::vector<size_t> again_;
  bool has_best_ = false;
};

}  // namespace

SweepPlan SweepPlan::FromJson(const Json& json) {
  SweepPlan plan{
      static_cast<SweepMeasure>(RequireName("measure", json.at("measure").get<std::string>(), kSweepMeasureNames)),
      json.at("keys").get<std::vector<std::string>>(), json.at("rows").get<std::vector<std::vector<std::string>>>()};
  if (plan.rows.empty() ||
      std::ranges::any_of(plan.rows, [&](const auto& row) { return row.size() != plan.keys.size(); })) {
    throw InputError("the sweep's rows do not have a value for each key");
  }
  return plan;
}

double SweepConfidence(size_t rows) { return ConfidenceForEach(2 * rows - 1); }

std::vector<size_t> RowsToMeasureAgain(std::span<const v1::Result> rows, SweepMeasure measure) {
  std::vector<size_t> all(rows.size());
  std::iota(all.begin(), all.end(), 0);
  if (!AreAllComplete(rows)) return all;
  const size_t best = std::ranges::max(
      all, {}, [&](size_t row) { return EstimateMeasure(rows[row].tally(), measure, kConfidence).value; });
  return best == 0 ? std::vector<size_t>{0} : std::vector<size_t>{0, best};
}

PresentedStudy PresentSweep(const SweepPlan& plan, const SweepResults& results) {
  const SweepPresenter presenter(plan, results);
  return {{presenter.Text(), JsonText(presenter.AsJson()), presenter.Csv()}, presenter.totals().Status()};
}

}  // namespace carcsim
