#include "cli/studies/study_runner.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <filesystem>
#include <future>
#include <mutex>
#include <numeric>
#include <set>

#include "analysis/job.h"
#include "analysis/tally.h"
#include "engine/text/input_error.h"
#include "engine/text/names.h"
#include "platform/system/available_threads.h"
#include "platform/system/terminal.h"
#include "runner/study_workers.h"

namespace carcsim {
namespace {

// Enough to keep a coordinator's workers busy between one job's end and the next one's start.
constexpr int kJobsOutOnCoordinator = 16;

class TaintedStudy : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

v1::Result ResultWithoutGames(const v1::Job& job) {
  v1::Result result;
  *result.mutable_job() = job;
  result.set_digest(Digest(result.tally()));
  result.set_engine_signature(EngineSignature());
  return result;
}

std::string CheckpointName(const v1::Job& job, std::optional<Shard> shard) {
  const Shard part = shard.value_or(Shard());
  return TextDigest(fmt::format("{}/{} {}", part.index, part.count, JobIdentity(job)));
}

double SecondsSince(std::chrono::steady_clock::time_point began) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

// How long jobs of these lengths take together, when each starts on the first lane that is free.
double SecondsInLanes(std::span<const double> jobs, size_t lanes) {
  std::vector<double> free_at(std::max<size_t>(lanes, 1));
  for (const double seconds : jobs) *std::ranges::min_element(free_at) += seconds;
  return std::ranges::max(free_at);
}

// The jobs of one call, which several threads take in turn.
class SharedJobs {
 public:
  explicit SharedJobs(std::span<const v1::Job> jobs)
      : jobs_(jobs), results_(jobs.size()), games_(jobs.size()), waited_seconds_(jobs.size()) {}

  void Work(RunOptions options) {
    const std::filesystem::path checkpoints = options.checkpoint_file;
    options.interrupted = &stopping_;
    options.on_notice = [this](const std::string& line) {
      const std::scoped_lock lock(mutex_);
      notices_.insert(line);
    };
    for (size_t index = next_++; index < jobs_.size(); index = next_++) {
      options.on_progress = [this, index](const Progress& progress) { games_[index] = progress.games; };
      if (!checkpoints.empty()) options.checkpoint_file = checkpoints / CheckpointName(jobs_[index], options.shard);
      const auto began = std::chrono::steady_clock::now();
      try {
        results_[index] = stopping_ ? ResultWithoutGames(jobs_[index]) : RunJob(jobs_[index], options);
      } catch (const JobFailure& failure) {
        results_[index] = failure.so_far() ? *failure.so_far() : ResultWithoutGames(jobs_[index]);
        const std::scoped_lock lock(mutex_);
        if (!failure_) failure_ = failure.what();
        Stop();
      } catch (...) {
        Stop();
        throw;
      }
      waited_seconds_[index] = SecondsSince(began);
      games_[index] = results_[index].tally().games();
    }
  }

  void Stop() { stopping_ = true; }
  uint64_t Games() const { return std::accumulate(games_.begin(), games_.end(), uint64_t{0}); }
  std::set<std::string> TakeNotices() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(notices_, {});
  }
  // A job that was taken up from a checkpoint or a coordinator has lasted longer than we waited for it.
  double EarlierSeconds(size_t lanes) const {
    std::vector<double> lasted = waited_seconds_;
    for (size_t job = 0; job < lasted.size(); ++job) lasted[job] = std::max(lasted[job], results_[job].wall_seconds());
    return SecondsInLanes(lasted, lanes) - SecondsInLanes(waited_seconds_, lanes);
  }
  // The first, once the work is over.
  const std::optional<std::string>& failure() const { return failure_; }
  std::vector<v1::Result> TakeResults() { return std::move(results_); }

 private:
  std::span<const v1::Job> jobs_;
  std::vector<v1::Result> results_;
  std::vector<std::atomic<uint64_t>> games_;
  std::vector<double> waited_seconds_;
  std::atomic<size_t> next_ = 0;
  std::atomic<bool> stopping_ = false;
  std::mutex mutex_;
  std::set<std::string> notices_;
  std::optional<std::string> failure_;
};

}  // namespace

ExitStatus RunStudy(RunOptions options, const std::function<ExitStatus(const RunOptions&)>& study) {
  options.study = std::make_shared<StudyWorkers>();
  // A second start then finds the jobs that the coordinator has kept, of which it plays only the tainted ones again.
  if (options.resume_key.empty()) options.resume_key = std::to_string(options.study->key());
  while (true) {
    try {
      return study(options);
    } catch (const TaintedStudy& taint) {
      Note(taint.what());
      options.study->Forget();
    }
  }
}

void RequireUntainted(const RunOptions& options) {
  if (const std::optional<std::string> wrong = options.study ? options.study->FindWrong() : std::nullopt) {
    throw TaintedStudy(
        fmt::format("worker {} was found to be wrong; all that rests on its games is played again", Quote(*wrong)));
  }
}

StudyRunner::StudyRunner(RunOptions options) : options_(std::move(options)) {
  if (options_.checkpoint_file.empty() || options_.coordinator) return;
  std::error_code error;
  std::filesystem::create_directory(options_.checkpoint_file, error);
  if (error)
    throw InputError(fmt::format("cannot make the folder '{}': {}", options_.checkpoint_file, error.message()));
}

void StudyRunner::BeginStage(std::string label, uint64_t total_games, uint64_t games_done) {
  label_ = std::move(label);
  total_games_ = total_games;
  games_done_ = games_done;
}

std::vector<v1::Result> StudyRunner::Run(std::span<const v1::Job> jobs) {
  return RunInLanes(jobs, options_.coordinator ? kJobsOutOnCoordinator : 1, options_.threads);
}

std::vector<v1::Result> StudyRunner::RunSideBySide(std::span<const v1::Job> jobs) {
  if (options_.coordinator) return Run(jobs);
  if (options_.threads == 0) options_.threads = AvailableThreads();
  const int lanes = std::min<int>(options_.threads, jobs.size());
  return RunInLanes(jobs, lanes, (options_.threads + lanes - 1) / lanes);
}

std::vector<v1::Result> StudyRunner::RunStage(std::string label, std::span<const v1::Job> jobs) {
  uint64_t games = 0;
  for (const v1::Job& job : jobs)
    games += DecksOfShard(job, options_.shard.value_or(Shard())).size() * GamesPerDeck(job);
  BeginStage(std::move(label), games);
  std::vector<v1::Result> results = Run(jobs);
  bar_.Clear();
  return results;
}

double StudyRunner::WallSeconds() const { return earlier_seconds_ + SecondsSince(began_); }

std::vector<v1::Result> StudyRunner::RunInLanes(std::span<const v1::Job> jobs, int lanes, int threads_each) {
  SharedJobs shared(jobs);
  if (Interrupted() || failed_) shared.Stop();
  RunOptions options = options_;
  options.threads = threads_each;
  std::vector<std::future<void>> working(std::min<size_t>(lanes, jobs.size()));
  for (std::future<void>& lane : working) lane = std::async(std::launch::async, &SharedJobs::Work, &shared, options);
  for (const std::future<void>& lane : working) {
    for (bool done = false; !done;) {
      done = lane.wait_for(std::chrono::milliseconds(100)) == std::future_status::ready;
      if (Interrupted()) shared.Stop();
      for (const std::string& notice : shared.TakeNotices()) {
        bar_.Clear();
        Note(notice);
      }
      if (!done || &lane == &working.back()) bar_.Show(games_done_ + shared.Games(), total_games_, label_);
    }
  }
  for (std::future<void>& lane : working) lane.get();
  games_done_ += shared.Games();
  has_games_ |= games_done_ > 0;
  earlier_seconds_ += shared.EarlierSeconds(working.size());
  RequireUntainted(options_);
  if (shared.failure()) {
    if (!has_games_) throw JobFailure(*shared.failure());
    failed_ = true;
    bar_.Clear();
    Note(*shared.failure());
  }
  return shared.TakeResults();
}

}  // namespace carcsim
