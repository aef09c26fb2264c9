#include "runner/run_job.h"

#include <fmt/format.h>

#include "engine/text/input_error.h"
#include "runner/client.h"
#include "runner/study_workers.h"

namespace carcsim {
namespace {

void RequireFitForCoordinator(const RunOptions& options) {
  if (options.shard) throw InputError("--shard and --coordinator are two ways to share a job out; choose one");
  if (!options.checkpoint_file.empty()) {
    throw InputError("--checkpoint does not go with --coordinator, which keeps the job safe itself");
  }
  if (options.on_game) throw InputError("--rows does not go with --coordinator, which gets tallies and not games");
}

v1::Result ResultOfWatch(const v1::JobStatus& last, const RunOptions& options) {
  switch (last.state()) {
    case v1::JobStatus::STATE_DONE:
      if (!options.study) return last.result();
      // Submitting it again would only find the same job.
      if (last.result().tainted()) throw JobFailure(fmt::format("job {} is tainted: {}", last.id(), last.warning()));
      options.study->Add(last.played_by(), last.shut_out());
      return last.result();
    case v1::JobStatus::STATE_RUNNING:
      if (options.on_notice) {
        options.on_notice(fmt::format(
            "job {0} goes on at the coordinator: see 'carcsim jobs watch {0}' and 'carcsim jobs cancel {0}'",
            last.id()));
      }
      return last.result();
    case v1::JobStatus::STATE_CANCELLED: throw JobFailure(fmt::format("job {} was cancelled", last.id()));
    case v1::JobStatus::STATE_HELD: throw JobFailure(fmt::format("job {} is held: {}", last.id(), last.error()));
    default: throw JobFailure(fmt::format("job {} failed: {}", last.id(), last.error()), last.result());
  }
}

}  // namespace

v1::Result RunJob(const ReadyJob& job, const RunOptions& options) {
  if (!options.coordinator) return RunEmbedded(job, options);
  RequireFitForCoordinator(options);
  Client client(options);
  const v1::JobStatus submitted = client.Submit(job.message());
  while (true) {
    const v1::JobStatus last = client.Watch(submitted.id(), submitted.key());
    const bool to_delete = options.delete_when_done && last.state() == v1::JobStatus::STATE_DONE;
    if (!to_delete || client.DeleteUnlessRunning(last.id())) return ResultOfWatch(last, options);
  }
}

uint64_t SubmitJob(const ReadyJob& job, const RunOptions& options) {
  RequireFitForCoordinator(options);
  return Client(options).Submit(job.message()).id();
}

v1::Result WatchJob(uint64_t id, const RunOptions& options) {
  return ResultOfWatch(Client(options).Watch(id), options);
}

}  // namespace carcsim
