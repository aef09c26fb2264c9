#include "cli/studies/tune_result.h"

#include <fmt/core.h>

#include <cmath>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "analysis/job.h"
#include "analysis/tally.h"
#include "cli/studies/compare_result.h"
#include "engine/play/table.h"
#include "engine/text/input_error.h"
#include "platform/json/json_file.h"
#include "platform/system/text_file.h"
#include "platform/system/text_table.h"
#include "report/text/job_text.h"

namespace carcsim {
namespace {

constexpr int kTuneCheckpointVersion = 1;
constexpr std::string_view kTuneCheckpointKind = "tune-checkpoint";

Json HistoryJson(const TuneProgress& progress) {
  Json history = Json::array();
  for (const WeightsAt& point : progress.history)
    history.push_back({{"games", point.games}, {"weights", point.weights}});
  return history;
}

WeightsAt WeightsOfJson(const Json& json) {
  return {json.at("games").get<uint64_t>(), json.at("weights").get<std::vector<double>>()};
}

TuneProgress ProgressOfCheckpoint(const Json& json, const TunePlan& plan) {
  if (json.at("kind") != kTuneCheckpointKind || json.at("format_version") != kTuneCheckpointVersion) {
    throw InputError("it is not a checkpoint of this release's tune");
  }
  if (json.at("job") != plan.AsJson()) throw InputError("it is the checkpoint of another tuning");
  if (json.at("engine_signature") != EngineSignature()) throw InputError("it was played by another engine");
  const Json& saved = json.at("progress");
  if (json.at("check") != TextDigest(saved.dump())) throw InputError("it is damaged");
  TuneProgress progress{.rounds = saved.at("rounds").get<uint64_t>(),
                        .now = WeightsOfJson(saved),
                        .digest = saved.at("digest").get<std::string>(),
                        .warning = saved.at("warning").get<std::string>(),
                        .cpu_seconds = saved.at("cpu_seconds").get<double>(),
                        .wall_seconds = saved.at("wall_seconds").get<double>(),
                        .played_by = saved.value("played_by", std::set<std::string>())};
  for (const Json& point : saved.at("history")) progress.history.push_back(WeightsOfJson(point));
  if (progress.now.weights.size() != plan.weights.size()) throw InputError("it is damaged");
  return progress;
}

StudyTotals TotalsOfTuning(const TuneProgress& progress, const std::optional<v1::Result>& comparison) {
  StudyTotals totals;
  if (comparison) totals = StudyTotals({&*comparison, 1});
  if (!comparison) totals.ending = v1::Result::ENDING_PARTIAL;
  totals.games = progress.now.games;
  totals.digest = ChainDigest(progress.digest, comparison ? comparison->digest() : Digest({}));
  totals.engine_signature = EngineSignature();
  if (!progress.warning.empty()) totals.warning = progress.warning;
  totals.cpu_seconds += progress.cpu_seconds;
  totals.wall_seconds = progress.wall_seconds + (comparison ? comparison->wall_seconds() : 0);
  return totals;
}

}  // namespace

std::string TuneCheckpointText(const TunePlan& plan, const TuneProgress& progress) {
  const Json saved = {{"rounds", progress.rounds},
                      {"games", progress.now.games},
                      {"weights", progress.now.weights},
                      {"digest", progress.digest},
                      {"warning", progress.warning},
                      {"cpu_seconds", progress.cpu_seconds},
                      {"wall_seconds", progress.wall_seconds},
                      {"played_by", progress.played_by},
                      {"history", HistoryJson(progress)}};
  return JsonText({{"format_version", kTuneCheckpointVersion},
                   {"kind", kTuneCheckpointKind},
                   {"job", plan.AsJson()},
                   {"engine_signature", EngineSignature()},
                   {"progress", saved},
                   {"check", TextDigest(saved.dump())}});
}

std::optional<TuneProgress> ReadTuneCheckpoint(const std::string& path, const TunePlan& plan) {
  if (std::error_code unknown; !std::filesystem::exists(path, unknown)) return std::nullopt;
  const Json json = ParseJson(ReadEarlierOutput(path, 16 * kMebibyte), path);
  const auto refusal = [&](std::string_view cause) {
    return InputError(fmt::format("{}: {}; remove it to start afresh, or give another --checkpoint", path, cause));
  };
  try {
    return ProgressOfCheckpoint(json, plan);
  } catch (const InputError& error) {
    throw refusal(error.what());
  } catch (const Json::exception&) {
    throw refusal("it is not a checkpoint of tune, or is damaged");
  }
}

PresentedStudy PresentTuning(const TunePlan& plan, const TuneProgress& progress,
                             const std::optional<v1::Result>& comparison) {
  const StudyTotals totals = TotalsOfTuning(progress, comparison);
  Json json = totals.Header("tune", plan.AsJson());
  const Json compared = comparison ? ComparisonJson(*comparison) : Json();
  json["verdict"] = comparison ? compared.at("verdict") : "undecided";
  TextTable table({{"weight", Align::kLeft}, {"start"}, {"tuned"}, {"lowest"}, {"highest"}, {"nudge"}});
  for (size_t i = 0; i < plan.weights.size(); ++i) {
    const auto& [name, weight] = plan.weights[i];
    const int64_t tuned = std::lround(progress.now.weights[i]);
    json["weights"].push_back({{"name", name}, {"start", weight.start}, {"tuned", tuned}});
    table.AddRow({name, std::to_string(weight.start), std::to_string(tuned), std::to_string(weight.lowest),
                  std::to_string(weight.highest), fmt::format("{}", weight.nudge)});
  }
  json["history"] = HistoryJson(progress);
  json["comparison"] = compared;

  const std::string setting = fmt::format("{}, seed {}", RulesText(MatchOfJob(plan.table).rules), plan.table.seed());
  std::string text =
      totals.Heading("Tuning " + plan.table.bots(0).name(), setting) + "\n" + table.Text() + "\n" + totals.Footer();
  if (comparison) text += "\n" + ComparisonText(*comparison);
  return {{text, JsonText(json), table.Csv()}, totals.Status()};
}

}  // namespace carcsim
