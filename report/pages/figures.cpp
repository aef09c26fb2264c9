#include "report/pages/figures.h"

#include <fmt/format.h>

#include <map>

#include "analysis/job.h"
#include "platform/system/progress_bar.h"
#include "report/pages/pages.h"

namespace carcsim {

std::string FigureText(const Estimate& estimate, Unit unit) {
  return unit == Unit::kRate ? RateText(estimate) : EstimateText(estimate);
}

Html FigureHtml(const Estimate& estimate, Unit unit) {
  const std::string text = FigureText(estimate, unit);
  const size_t blank = text.find(' ');
  if (blank == std::string::npos) return text;
  return Markup("{} <small>{}</small>", text.substr(0, blank), text.substr(blank + 1));
}

Html SignedFigureHtml(const Estimate& estimate, Unit unit) {
  return Html(estimate.value > 0 ? "+" : "") + FigureHtml(estimate, unit);
}

std::vector<std::string> DistinctNames(std::vector<std::string> names) {
  std::map<std::string, int> counts;
  for (const std::string& name : names) ++counts[name];
  for (size_t i = 0; i < names.size(); ++i) {
    if (counts[names[i]] > 1) names[i] += fmt::format(" #{}", i + 1);
  }
  return names;
}

std::vector<std::string> DistinctNames(const std::vector<SideSummary>& sides) {
  std::vector<std::string> names(sides.size());
  std::ranges::transform(sides, names.begin(), &SideSummary::name);
  return DistinctNames(std::move(names));
}

std::string SettingText(uint64_t games, const v1::Job& job) {
  return fmt::format("{}: {}, seed {}", CountedText(games, "game"), RulesText(RulesOfJob(job.rules())), job.seed());
}

std::string PairingText(uint64_t games, const v1::Job& job) {
  return SettingText(games, job) +
         (job.bots_size() > 2 ? fmt::format("; {} in the other seats.", job.bots(2).name()) : ".");
}

Page PageOfResult(std::string kind, const StudyTotals& totals) {
  Page page{.kind = std::move(kind)};
  const bool partial = totals.ending == v1::Result::ENDING_PARTIAL, shard = totals.ending == v1::Result::ENDING_SHARD;
  if (partial) page.notices.emplace_back("This result is partial: not all of its games were played.");
  if (shard) page.notices.emplace_back("This is one shard of a job; carcsim merge adds the shards up.");
  if (!totals.warning.empty()) page.notices.push_back("Warning: " + totals.warning);
  page.provenance = fmt::format("Digest {}, from the engine with signature {}, in {} of CPU.{}", totals.digest,
                                totals.engine_signature, DurationText(totals.cpu_seconds),
                                partial || shard ? " The command plays the whole job." : "");
  return page;
}

std::string ResultPage(const AnyResult& result) {
  return std::visit([](const auto& typed) { return PageOf(typed); }, result).Document();
}

}  // namespace carcsim
