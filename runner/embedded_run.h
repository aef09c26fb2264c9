#pragma once

#include "runner/run_job.h"

namespace carcsim {

// The scheduler and one worker, joined by function calls. The job must be canonical.
v1::Result RunEmbedded(const v1::Job& job, const RunOptions& options);

}  // namespace carcsim
