#include "cli/studies/study_merge.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "analysis/tally_shards.h"
#include "cli/studies/sweep_result.h"
#include "cli/studies/tournament_result.h"
#include "engine/text/input_error.h"
#include "engine/text/names.h"
#include "formats/results/result_json.h"
#include "platform/json/message_json.h"

namespace carcsim {
namespace {

// For each job of a study, the parts that the files have of it.
using PartsByJob = std::vector<std::vector<NamedResult>>;

std::vector<v1::Result> ResultsUnder(const Json& file, const char* key, const std::string& path) {
  std::vector<v1::Result> results;
  for (const Json& result : file.at(key)) results.push_back(ResultOfJson(result, path));
  return results;
}

class StudyMerger {
 public:
  void Add(const Json& file, const std::string& path) {
    const Json study = {file.at("kind"), file.at("job"), file.at("results").size()};
    if (first_path_.empty()) Begin(study, path);
    if (study != study_)
      throw InputError(fmt::format("{} and {} are of different studies", Quote(first_path_), Quote(path)));
    // Shards are taken to have run side by side, as those of one job are.
    wall_seconds_ = std::max(wall_seconds_, file.at("timing").at("wall_seconds").get<double>());
    const std::vector<v1::Result> results = ResultsUnder(file, "results", path);
    for (size_t job = 0; job < results.size(); ++job) parts_[job].push_back({path, results[job]});
    if (!sweep_) return;
    const std::vector<v1::Result> fresh = ResultsUnder(file, "fresh_results", path);
    const std::vector<size_t> rows = RowsToMeasureAgain(results, sweep_->measure);
    if (fresh.size() != rows.size()) throw InputError(path + ": the results on fresh decks are not those of its rows");
    for (size_t i = 0; i < rows.size(); ++i) fresh_parts_[rows[i]].push_back({path, fresh[i]});
  }

  MergedStudy Finish() {
    SweepResults merged{.wall_seconds = wall_seconds_};
    for (const std::vector<NamedResult>& parts : parts_) merged.rows.push_back(Merged(parts));
    if (!sweep_) return {PresentTournament(entrants_, merged.rows, wall_seconds_), missing_};
    for (const size_t row : RowsToMeasureAgain(merged.rows, sweep_->measure))
      merged.fresh.push_back(Merged(fresh_parts_[row]));
    return {PresentSweep(*sweep_, merged), missing_};
  }

 private:
  void Begin(const Json& study, const std::string& path) {
    first_path_ = path;
    study_ = study;
    parts_.resize(study[2].get<size_t>());
    fresh_parts_.resize(parts_.size());
    if (study[0] != "sweep") {
      for (const Json& bot : study[1].at("bots")) ReadMessage(bot, entrants_.emplace_back());
      return;
    }
    sweep_ = SweepPlan::FromJson(study[1]);
    if (sweep_->rows.size() != parts_.size()) throw InputError(path + ": the sweep has not one result for each row");
  }

  v1::Result Merged(std::span<const NamedResult> parts) {
    MergedShards merged = MergeShards(parts);
    if (missing_.empty()) missing_ = merged.missing;
    return std::move(merged.result);
  }

  std::string first_path_, missing_;
  Json study_;  // Its kind, its plan and its number of jobs.
  std::optional<SweepPlan> sweep_;
  std::vector<v1::Bot> entrants_;  // Of a tournament.
  PartsByJob parts_, fresh_parts_;
  double wall_seconds_ = 0;
};

}  // namespace

bool HasSeveralJobs(const Json& file) {
  const Json kind = file.value("kind", Json());
  return kind == "tournament" || kind == "sweep" || kind == "tune";
}

MergedStudy MergeStudy(Json first, std::span<const std::string> paths) {
  StudyMerger merger;
  for (const std::string& path : paths) {
    const Json file = &path == &paths.front() ? std::exchange(first, {}) : ReadResultFile(path);
    if (!HasSeveralJobs(file))
      throw InputError(fmt::format("{} and {} are of different studies", Quote(paths[0]), Quote(path)));
    if (file.at("kind") == "tune") throw InputError(path + ": a tuning has no shards to merge");
    try {
      merger.Add(file, path);
    } catch (const Json::exception& error) {
      throw InputError(fmt::format("{}: the result is damaged: {}", path, error.what()));
    }
  }
  return merger.Finish();
}

}  // namespace carcsim
