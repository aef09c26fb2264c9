// The library's front door: runs any job or study, in this process, as a shard or on a coordinator. Progress,
// interruption, checkpoints and the replay of tainted work are here, and in no study.
#pragma once

#include <functional>

#include "runner/run_job.h"
#include "studies/study.h"

namespace carcsim {

struct StudyOutcome {
  AnyResult result;     // Partial after an interruption or a failure.
  bool failed = false;  // A notice has said why.
};

// `options.checkpoint_file` is a file for one job or a tuning, and otherwise a folder with a file for each job. If a
// worker that played for the study is found to be wrong, the study begins again. `before_step` sees the study each time
// that it has jobs to play. Throws InputError, and JobFailure for a failure that leaves nothing to show.
StudyOutcome RunStudy(const v1::Study& request, RunOptions options,
                      const std::function<void(const Study&)>& before_step = {});

// Throws InputError where RunStudy would refuse the request before playing.
void CheckStudy(const v1::Study& request);

}  // namespace carcsim
