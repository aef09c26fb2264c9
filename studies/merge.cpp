#include "studies/merge.h"

#include <fmt/format.h>
#include <google/protobuf/util/message_differencer.h>

#include <algorithm>
#include <map>

#include "engine/text/input_error.h"
#include "engine/text/names.h"
#include "studies/sweep.h"

namespace carcsim {
namespace {

bool IsSameStudy(const AnyResult& a, const AnyResult& b) {
  if (GamesOf(a) != nullptr) return GamesOf(b) != nullptr;  // MergeShards compares the jobs.
  if (a.index() != b.index()) return false;
  if (const auto* sweep = std::get_if<SweepResult>(&a)) return sweep->plan == std::get<SweepResult>(b).plan;
  const auto& equal = [](const auto& x, const auto& y) {
    return google::protobuf::util::MessageDifferencer::Equals(x, y);
  };
  const v1::Tournament &one = std::get<TournamentResult>(a).request, &other = std::get<TournamentResult>(b).request;
  return equal(one.table(), other.table()) && std::ranges::equal(one.entrants(), other.entrants(), equal);
}

}  // namespace

MergedResult MergeResults(std::span<const std::string> names,
                          const std::function<AnyResult(const std::string&)>& read) {
  std::optional<AnyResult> first;
  std::map<size_t, std::vector<NamedResult>> parts, fresh_parts;  // By job.
  double seconds = 0;  // Shards are taken to have run side by side, as those of one job are.
  for (const std::string& name : names) {
    const AnyResult result = read(name);
    const auto* tournament = std::get_if<TournamentResult>(&result);
    const auto* sweep = std::get_if<SweepResult>(&result);
    if (std::holds_alternative<TuningResult>(result)) throw InputError(name + ": a tuning has no shards to merge");
    if (!tournament && !sweep && !GamesOf(result)) {
      throw InputError(fmt::format("{}: a result of the kind \"{}\" is not one job's games; 'carcsim report' draws it",
                                   name, kResultKinds[result.index()]));
    }
    if (!first) first = result;
    if (!IsSameStudy(*first, result))
      throw InputError(fmt::format("{} and {} are of different studies", Quote(names[0]), Quote(name)));
    seconds = std::max(seconds, TotalsOf(result).wall_seconds);
    const std::span<const v1::Result> jobs = tournament ? tournament->results
                                             : sweep    ? sweep->results
                                                        : std::span(&GamesOf(result)->result, 1);
    for (size_t job = 0; job < jobs.size(); ++job) parts[job].push_back({name, jobs[job]});
    if (!sweep) continue;
    const std::vector<size_t> rows = RowsToMeasureAgain(jobs, sweep->plan.measure);
    for (size_t i = 0; i < rows.size(); ++i) fresh_parts[rows[i]].push_back({name, sweep->fresh_results[i]});
  }

  std::string missing;
  const auto merged = [&](std::span<const NamedResult> shards) {
    MergedShards sum = MergeShards(shards);
    if (missing.empty()) missing = sum.missing;
    return std::move(sum.result);
  };
  std::vector<v1::Result> results, fresh;
  for (const auto& [job, shards] : parts) results.push_back(merged(shards));
  if (const auto* tournament = std::get_if<TournamentResult>(&*first))
    return {TournamentResult(tournament->request, results, seconds), missing};
  const auto* sweep = std::get_if<SweepResult>(&*first);
  if (!sweep) return {ResultOfJob(results[0]), missing};
  for (const size_t row : RowsToMeasureAgain(results, sweep->plan.measure)) fresh.push_back(merged(fresh_parts[row]));
  return {SweepResult(sweep->request, sweep->plan, results, fresh, seconds), missing};
}

}  // namespace carcsim
