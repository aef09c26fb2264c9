// The flags that say where a job runs, and running it there with a progress bar and an ear for Ctrl-C.
#pragma once

#include <cstdint>

#include "cli/flags/flags.h"
#include "runner/run_job.h"

namespace carcsim {

// `--coordinator`, `--token-file`, `--tls-ca` and `--insecure`. Returns the first, which a command may require.
Flag& DeclareConnection(Flags& flags, Connection& connection);

// `--threads`; 0 stays for "as many as the process was given".
void DeclareThreads(Flags& flags, int& threads);

// `--wait`.
void DeclareWait(Flags& flags, int& seconds);

class PlaceFlags {
 public:
  // `--threads`, `--coordinator` and what goes with it.
  void Declare(Flags& flags);
  // After Declare, for the commands that have them.
  void DeclareShard(Flags& flags);
  void DeclareCheckpoint(Flags& flags);
  void DeclareCheckpointFolder(Flags& flags);  // For a StudyRunner.
  void DeclareDetach(Flags& flags);

  // With notices going to standard error. Throws InputError for flags that do not go together.
  RunOptions Options(const AllowedPrograms& programs) const;

  // The command is to print SubmitJob's id, instead of running the job.
  bool detach() const { return detach_; }

 private:
  RunOptions options_;
  Connection connection_;
  bool detach_ = false;
};

struct RunOutcome {
  v1::Result result;
  bool failed = false;  // A note has said why.
};

// RunJob and WatchJob, with a progress bar on a terminal. After Ctrl-C they return the games so far, as a partial
// result. So they do after a failure, unless there are none.
RunOutcome RunWithProgress(const v1::Job& job, RunOptions options);
RunOutcome WatchWithProgress(uint64_t id, RunOptions options);

}  // namespace carcsim
