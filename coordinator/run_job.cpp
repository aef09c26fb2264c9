#include "coordinator/run_job.h"

#include "coordinator/embedded_run.h"
#include "engine/text/input_error.h"
#include "worker/match_of_job.h"

namespace carcsim {

v1::Result RunJob(const v1::Job& job, const RunOptions& options) {
  if (!options.coordinator) return RunEmbedded(CanonicalJob(job), options);
  return WatchJob(SubmitJob(job, options), options);
}

uint64_t SubmitJob(const v1::Job&, const RunOptions&) { throw InputError("this build has no client"); }
v1::Result WatchJob(uint64_t, const RunOptions&) { throw InputError("this build has no client"); }

}  // namespace carcsim
