// Runs a job in this process.
#pragma once

#include "runner/run_job.h"

namespace carcsim {

// The scheduler and one worker, joined by function calls.
v1::Result RunEmbedded(const ReadyJob& job, const RunOptions& options);

}  // namespace carcsim
