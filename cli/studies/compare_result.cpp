#include "cli/studies/compare_result.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/comparison.h"
#include "analysis/elo.h"
#include "analysis/job.h"
#include "analysis/stopped_elo.h"
#include "analysis/summary.h"
#include "analysis/tally.h"
#include "cli/studies/study_result.h"
#include "formats/results/result_json.h"
#include "platform/system/terminal.h"
#include "platform/system/text_table.h"
#include "report/text/job_text.h"
#include "report/text/result_text.h"

namespace carcsim {
namespace {

struct ComparisonFigures {
  explicit ComparisonFigures(const v1::Result& result)
      : test(*TestOfJob(result.job())),
        sequential(result.job().has_stopping()),
        evidence(EvidenceOf(result.job(), result.tally())),
        judgement(JudgeSequentially(evidence, test)),
        summary(Summarise(result)) {
    const v1::Tally& tally = result.tally();
    const double confidence = ConfidenceOfJob(result.job());
    if (!sequential) {
      judgement.verdict =
          result.ending() == v1::Result::ENDING_COMPLETE ? JudgeOnce(evidence, test) : Verdict::kUndecided;
    }
    elo = EloOfScore(ShareOfWins(tally, confidence));
    win_lead = LeadInWins(evidence, confidence);
    margin = LeadInScore(tally, confidence);
    played_differently = EstimateProportion(tally.comparison().decks_played_differently(), tally.decks(), confidence);
    const auto& points = tally.comparison().points();
    for (const auto& [source, of_a] : summary.bots[0].points) {
      const auto of_b = std::ranges::find(summary.bots[1].points, source, &NamedEstimate::name);
      if (of_b == summary.bots[1].points.end()) continue;
      const v1::Moments lead = points.contains(source) ? points.at(source) : v1::Moments();
      point_leads.push_back({source, LeadInPoints(tally, lead, of_a.value + of_b->estimate.value, confidence)});
    }
  }

  bool IsPentanomial() const { return evidence.players == 2 && test.measure() == v1::SequentialTest::MEASURE_WINS; }

  v1::SequentialTest test;
  bool sequential;
  Evidence evidence;
  Judgement judgement;
  Summary summary;
  Estimate elo, win_lead, margin, played_differently;
  std::vector<NamedEstimate> point_leads;
};

// Null unless a sequential pentanomial test found a difference.
Json MedianUnbiasedEloJson(const ComparisonFigures& figures) {
  const Verdict verdict = figures.judgement.verdict;
  if (!figures.sequential || !figures.IsPentanomial() || (verdict != Verdict::kBetter && verdict != Verdict::kWorse)) {
    return {};
  }
  PairCounts of_leader = figures.evidence.pairs;
  if (verdict == Verdict::kWorse) std::ranges::reverse(of_leader);
  const StoppedTest stopped(of_leader, {.elo1 = figures.test.smallest_difference()}, ErrorRatesOf(figures.test));
  return stopped.MedianUnbiasedElo().value * (verdict == Verdict::kWorse ? -1 : 1);
}

Json TestJson(const v1::Result& result, const ComparisonFigures& figures) {
  Json path = Json::array();
  for (const Evidence& evidence : EvidenceOverTime(result.job(), result.tally())) {
    const Judgement judgement = JudgeSequentially(evidence, figures.test);
    path.push_back({{"games", evidence.wins.count * evidence.players},
                    {"llr_better", judgement.llr_better},
                    {"llr_worse", judgement.llr_worse},
                    {"win_rate_difference", evidence.wins.Mean() / (evidence.players * kWholeWin)},
                    {"margin", evidence.score.Mean() / evidence.players}});
  }
  return {{"by", kTestMeasureNames[figures.test.measure()]},
          {"sequential", figures.sequential},
          {"smallest_difference", figures.test.smallest_difference()},
          {"alpha", figures.test.alpha()},
          {"beta", figures.test.beta()},
          {"lower_bound", ErrorRatesOf(figures.test).LowerBound()},
          {"upper_bound", ErrorRatesOf(figures.test).UpperBound()},
          {"llr_better", figures.judgement.llr_better},
          {"llr_worse", figures.judgement.llr_worse},
          {"pentanomial", figures.evidence.players == 2 ? Json(figures.evidence.pairs) : Json()},
          {"normalized_elo",
           figures.evidence.players == 2 ? Json(PairScore(figures.evidence.pairs).NormalizedElo()) : Json()},
          {"median_unbiased_elo", MedianUnbiasedEloJson(figures)},
          {"path", path}};
}

std::string SmallestDifferenceText(const v1::SequentialTest& test) {
  return fmt::format("{} {}", test.smallest_difference(),
                     test.measure() == v1::SequentialTest::MEASURE_WINS ? "normalized Elo" : "points a game");
}

std::string VerdictText(const v1::Result& result, const ComparisonFigures& figures) {
  const std::string a = Printable(result.job().bots(0).name()), b = Printable(result.job().bots(1).name());
  const Verdict verdict = figures.judgement.verdict;
  std::string meaning = fmt::format("{} is {} than {}", a, Name(verdict), b);
  if (verdict == Verdict::kNoDifference) {
    meaning = fmt::format("{} and {} are within {} of each other", a, b, SmallestDifferenceText(figures.test));
  } else if (verdict == Verdict::kUndecided) {
    meaning = result.ending() == v1::Result::ENDING_COMPLETE ? "the limit of games came before the answer"
                                                             : "these are not all the games";
  }
  return fmt::format("Verdict: {}; {}.\n", Styled(Name(verdict), Style::kBold), meaning);
}

std::string ComparisonTable(const ComparisonFigures& figures) {
  const SideSummary &a = figures.summary.bots[0], &b = figures.summary.bots[1];
  // A command or a list of settings would push the table off the screen, and the heading has the names.
  constexpr size_t kLongestName = 24;
  const bool named = std::max(a.name.size(), b.name.size()) <= kLongestName;
  TextTable table({{"", Align::kLeft}, {named ? "A: " + a.name : "A"}, {named ? "B: " + b.name : "B"}, {"A - B"}});
  table.AddRow({"win rate", RateText(a.win_rate), RateText(b.win_rate), SignedText(RateText(figures.win_lead))});
  table.AddRow(
      {"score", EstimateText(a.score.mean), EstimateText(b.score.mean), SignedText(EstimateText(figures.margin))});
  for (size_t source = 0; source < figures.point_leads.size(); ++source) {
    table.AddRow({"  " + a.points[source].name, EstimateText(a.points[source].estimate),
                  EstimateText(b.points[source].estimate),
                  SignedText(EstimateText(figures.point_leads[source].estimate))});
  }
  return table.Text();
}

std::string MethodText(const ComparisonFigures& figures) {
  std::string text =
      fmt::format("Tested by {}, {}: smallest difference {}, alpha {} each way, beta {}.\n",
                  kTestMeasureNames[figures.test.measure()], figures.sequential ? "sequentially" : "once",
                  SmallestDifferenceText(figures.test), figures.test.alpha(), figures.test.beta());
  if (!figures.sequential) return text + "Intervals are 95%.\n";
  const ErrorRates errors = ErrorRatesOf(figures.test);
  return text + fmt::format(
                    "Log-likelihood ratios: better {:.2f}, worse {:.2f}; bounds {:.2f} and {:.2f}.\n"
                    "Intervals are 95%, widened to allow for the early stop.\n",
                    figures.judgement.llr_better, figures.judgement.llr_worse, errors.LowerBound(),
                    errors.UpperBound());
}

std::string ComparisonCsv(const v1::Result& result) {
  const ComparisonFigures figures(result);
  std::vector<std::string> headings = {"a", "b", "games", "ending", "verdict"};
  std::vector<std::string> cells = {result.job().bots(0).name(), result.job().bots(1).name(),
                                    std::to_string(result.tally().games()), EndingName(result.ending()),
                                    std::string(Name(figures.judgement.verdict))};
  std::vector<NamedEstimate> columns = {{"win_rate", figures.summary.bots[0].win_rate},
                                        {"win_rate_difference", figures.win_lead},
                                        {"elo", figures.elo},
                                        {"margin", figures.margin},
                                        {"played_differently", figures.played_differently}};
  columns.insert(columns.end(), figures.point_leads.begin(), figures.point_leads.end());
  for (const auto& [name, estimate] : columns) {
    AddCsvHeadings(name, headings);
    AddCsvCells(estimate, cells);
  }
  return CsvLine(headings) + CsvLine(cells);
}

}  // namespace

Json ComparisonJson(const v1::Result& result) {
  const ComparisonFigures figures(result);
  Json json = {
      {"format_version", kResultFormatVersion}, {"kind", "compare"}, {"verdict", Name(figures.judgement.verdict)}};
  PutEstimate(json, "win_rate", figures.summary.bots[0].win_rate);
  PutEstimate(json, "win_rate_difference", figures.win_lead);
  PutEstimate(json, "elo", figures.elo);
  PutEstimate(json, "margin", figures.margin);
  PutEstimate(json, "played_differently", figures.played_differently);
  json["point_differences"] = Json::object();
  for (const auto& [name, lead] : figures.point_leads) PutEstimate(json["point_differences"][name], "mean", lead);
  json["test"] = TestJson(result, figures);
  json.update(ResultJson(result));
  json["kind"] = "compare";
  return json;
}

std::string ComparisonText(const v1::Result& result) {
  const ComparisonFigures figures(result);
  const v1::Job& job = result.job();
  const StudyTotals totals({&result, 1});
  std::string setting = fmt::format("{}, seed {}", RulesText(MatchOfJob(job).rules), job.seed());
  if (job.bots_size() > 2) setting += fmt::format(", {} in the other seats", Printable(job.bots(2).name()));
  std::string text = totals.Heading(fmt::format("{} against {}", job.bots(0).name(), job.bots(1).name()), setting);
  text += VerdictText(result, figures);
  if (result.tally().games() == 0) return text;
  text += fmt::format("\n{}\nElo {}. They played differently on {} of {} decks.\n", ComparisonTable(figures),
                      EloText(figures.elo), RateText(figures.played_differently), WithCommas(result.tally().decks()));
  return text + MethodText(figures) + totals.Footer();
}

Presentation PresentComparison(const v1::Result& result) {
  return {.text = ComparisonText(result), .json = JsonText(ComparisonJson(result)), .csv = ComparisonCsv(result)};
}

}  // namespace carcsim
