// What `run` and `compare` share: one job, played and then delivered with its rows.
#pragma once

#include <string>

#include "cli/flags/command.h"
#include "cli/flags/result_output.h"
#include "runner/run_job.h"

namespace carcsim {

// `output` has been prepared, and `rows_path` may be empty. Whatever ends the job early, the games so far are
// delivered.
ExitStatus RunAndDeliver(const v1::Job& job, RunOptions options, const std::string& rows_path, ResultOutput& output);

}  // namespace carcsim
