// Which workers a study's results rest on, so that it is played again if one of them is found to be wrong.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "carcsim/v1/coordinator.pb.h"

namespace carcsim {

// The coordinator plays a tainted job again by itself. But by then a study may have built on the job's result, or
// deleted the job. Any thread may call the methods.
class StudyWorkers {
 public:
  StudyWorkers();

  // For SubmitJobRequest.study.
  uint64_t key() const { return key_; }

  // Takes in a job that is done.
  void Add(const v1::JobStatus& status);
  // For a study that carries on from saved progress.
  void Add(const std::set<std::string>& names);
  std::set<std::string> Names() const;

  // One of them that has been shut out, as far as the jobs so far have shown.
  std::optional<std::string> FindWrong() const;
  // For a study that starts again.
  void Forget();

 private:
  uint64_t key_;
  mutable std::mutex mutex_;
  std::set<std::string> played_, shut_out_;
};

}  // namespace carcsim
