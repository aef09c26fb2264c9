#include "runner/study_workers.h"

#include <algorithm>
#include <random>

namespace carcsim {

StudyWorkers::StudyWorkers() {
  std::random_device random;
  key_ = uint64_t{random()} << 32 | random() | 1;
}

void StudyWorkers::Add(const v1::JobStatus& status) {
  const std::scoped_lock lock(mutex_);
  played_.insert(status.played_by().begin(), status.played_by().end());
  shut_out_.insert(status.shut_out().begin(), status.shut_out().end());
}

void StudyWorkers::Add(const std::set<std::string>& names) {
  const std::scoped_lock lock(mutex_);
  played_.insert(names.begin(), names.end());
}

std::set<std::string> StudyWorkers::Names() const {
  const std::scoped_lock lock(mutex_);
  return played_;
}

std::optional<std::string> StudyWorkers::FindWrong() const {
  const std::scoped_lock lock(mutex_);
  const auto wrong = std::ranges::find_if(shut_out_, [&](const std::string& name) { return played_.contains(name); });
  return wrong == shut_out_.end() ? std::nullopt : std::optional(*wrong);
}

void StudyWorkers::Forget() {
  const std::scoped_lock lock(mutex_);
  played_.clear();
}

}  // namespace carcsim
