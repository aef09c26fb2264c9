// Runs the many jobs of one study, under one progress bar and with an ear for Ctrl-C.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/flags/command.h"
#include "platform/system/interrupt.h"
#include "platform/system/progress_bar.h"
#include "runner/run_job.h"

namespace carcsim {

// Calls `study`, and calls it again from its start whenever a worker that played for it is found to be wrong. It must
// run its jobs with the options that it is given, and deliver nothing until the last of them is over.
ExitStatus RunStudy(RunOptions options, const std::function<ExitStatus(const RunOptions&)>& study);

// Leaves RunStudy's `study` by an exception if it has to start again. A StudyRunner calls this itself.
void RequireUntainted(const RunOptions& options);

class StudyRunner {
 public:
  // `options.checkpoint_file` is a folder here, with a file for each job.
  explicit StudyRunner(RunOptions options);

  // What the progress bar counts from here on.
  void BeginStage(std::string label, uint64_t total_games, uint64_t games_done = 0);

  // The results, in the jobs' order. From Ctrl-C or a failure on they are partial, and may have no games. A failure
  // before any game is thrown.
  std::vector<v1::Result> Run(std::span<const v1::Job> jobs);
  // The same, for jobs too small to keep all threads busy one by one.
  std::vector<v1::Result> RunSideBySide(std::span<const v1::Job> jobs);

  // A whole stage of one call to Run.
  std::vector<v1::Result> RunStage(std::string label, std::span<const v1::Job> jobs);

  // The time since the runner was made, and what its jobs had taken before, if it took them up from an earlier start.
  double WallSeconds() const;

 private:
  std::vector<v1::Result> RunInLanes(std::span<const v1::Job> jobs, int lanes, int threads_each);

  RunOptions options_;
  CatchInterrupts catching_;
  ProgressBar bar_;
  std::string label_;
  uint64_t total_games_ = 0, games_done_ = 0;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  double earlier_seconds_ = 0;
  bool has_games_ = false, failed_ = false;
};

}  // namespace carcsim
