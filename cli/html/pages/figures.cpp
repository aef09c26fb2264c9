#include "cli/html/pages/figures.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "analysis/comparison.h"
#include "analysis/job.h"
#include "engine/text/input_error.h"
#include "formats/results/result_json.h"
#include "platform/system/progress_bar.h"
#include "platform/system/text_table.h"
#include "report/text/job_text.h"
#include "report/text/result_text.h"

namespace carcsim {

std::string TextAt(const Json& object, const std::string& key) { return object.at(key).get<std::string>(); }

Estimate EstimateAt(const Json& object, const std::string& key) {
  Estimate estimate{.value = object.at(key).get<double>()};
  if (const Json& ends = object.at(key + "_interval"); !ends.is_null()) {
    estimate.interval = {ends.at(0).get<double>(), ends.at(1).get<double>()};
  }
  return estimate;
}

v1::Job CheckedJob(const Json& result) { return CheckedResult(result).job(); }

v1::Job ComparedJob(const Json& comparison) {
  v1::Job job = CheckedJob(comparison);
  if (TestOfJob(job) == nullptr) throw InputError("the job is no comparison");
  return job;
}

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

std::vector<std::string> DistinctNames(const Json& sides) {
  std::map<std::string, int> counts;
  for (const Json& side : sides) ++counts[TextAt(side, "name")];
  std::vector<std::string> names;
  for (const Json& side : sides) {
    const std::string name = TextAt(side, "name");
    names.push_back(counts[name] > 1 ? fmt::format("{} #{}", name, names.size() + 1) : name);
  }
  return names;
}

std::string SettingText(const Json& result, const v1::Job& job) {
  return fmt::format("{}: {}, seed {}", CountedText(result.at("games"), "game"), RulesText(MatchOfJob(job).rules),
                     job.seed());
}

Page PageOfResult(std::string kind, const Json& result) {
  Page page{.kind = std::move(kind)};
  const std::string ending = TextAt(result, "ending"), warning = TextAt(result, "warning");
  if (ending == "partial") page.notices.emplace_back("This result is partial: not all of its games were played.");
  if (ending == "shard") page.notices.emplace_back("This is one shard of a job; carcsim merge adds the shards up.");
  if (!warning.empty()) page.notices.push_back("Warning: " + warning);
  page.provenance =
      fmt::format("Digest {}, from the engine with signature {}, in {} of CPU.{}", TextAt(result, "digest"),
                  TextAt(result, "engine_signature"), DurationText(result.at("timing").at("cpu_seconds")),
                  ending == "partial" || ending == "shard" ? " The command plays the whole job." : "");
  return page;
}

}  // namespace carcsim
