// Which workers a study's results rest on, so that it is played again if one of them is found to be wrong.
#pragma once

#include <algorithm>
#include <cstdint>
#include <mutex>
#include <optional>
#include <random>
#include <set>
#include <string>

#include "carcsim/v1/coordinator.pb.h"

namespace carcsim {

// The coordinator plays a tainted job again by itself. But by then a study may have built on the job's result, or
// deleted the job.
class StudyWorkers {
 public:
  using Names = google::protobuf::RepeatedPtrField<std::string>;

  // For SubmitJobRequest.study.
  uint64_t key() const { return key_; }

  // Takes in the workers of a job that is done, or of saved progress, and those that are known to be shut out.
  void Add(const Names& played, const Names& shut_out = {}) {
    const std::scoped_lock lock(mutex_);
    played_.insert(played.begin(), played.end());
    shut_out_.insert(shut_out.begin(), shut_out.end());
  }

  // These three are for between steps, when no job is being played.
  Names Played() const { return {played_.begin(), played_.end()}; }
  void Forget() { played_.clear(); }
  std::optional<std::string> FindWrong() const {
    const auto wrong = std::ranges::find_if(shut_out_, [&](const std::string& name) { return played_.contains(name); });
    return wrong == shut_out_.end() ? std::nullopt : std::optional(*wrong);
  }

 private:
  uint64_t key_ = uint64_t{std::random_device()()} << 32 | std::random_device()() | 1;
  std::mutex mutex_;
  std::set<std::string> played_, shut_out_;
};

}  // namespace carcsim
