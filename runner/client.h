// The coordinator's calls about jobs, each repeated through an outage.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "carcsim/v1/coordinator.pb.h"
#include "runner/run_job.h"

namespace carcsim {

// Everything throws InputError for what the user gave wrongly, JobFailure once the coordinator has been unreachable for
// `wait_seconds`, and std::runtime_error for its other refusals.
class Client {
 public:
  // `options` must have a coordinator, and outlive the client.
  explicit Client(const RunOptions& options);
  ~Client();

  v1::JobStatus Submit(const v1::Job& job);
  v1::JobStatus Get(uint64_t id);
  // The last status: of a job that has ended, unless the run is interrupted.
  v1::JobStatus Watch(uint64_t id, std::optional<uint64_t> key = std::nullopt);
  std::vector<v1::JobStatus> List();
  v1::JobStatus Cancel(uint64_t id);
  v1::JobStatus Extend(uint64_t id, uint64_t games);
  void Delete(uint64_t id);
  // False for a job that was done, but has started again since a worker of it was found to be wrong.
  bool DeleteUnlessRunning(uint64_t id);

 private:
  class Line;
  std::unique_ptr<Line> line_;
};

}  // namespace carcsim
