#include "platform/system/limits.h"

#include <absl/strings/str_split.h>
#include <oneapi/tbb/info.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>

namespace carcsim {
namespace {

// No quota is "max" in v2 and -1 in v1.
std::optional<int> QuotaOfGroup(const std::filesystem::path& group) {
  int64_t quota = 0;
  int64_t period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<int>(std::min<int64_t>((quota - 1) / period + 1, kMaxThreads));
}

const rlimit& FirstFileLimit() {
  static const rlimit kFirst = [] {
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    return files;
  }();
  return kFirst;
}

}  // namespace

std::optional<int> CgroupCpuLimit(const std::filesystem::path& root) {
  std::optional<int> limit;
  const auto apply = [&](const std::filesystem::path& group) {
    if (const auto quota = QuotaOfGroup(group)) limit = std::min(limit.value_or(*quota), *quota);
  };
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    const std::vector<std::string> fields = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (fields.size() < 3) continue;
    const std::string &controllers = fields[1], &path = fields[2];
    if (!controllers.empty() && ("," + controllers + ",").find(",cpu,") == std::string::npos) continue;
    // A container may see its own group at the top of the mount, whatever path is listed, so every level is read.
    for (const std::string& mount : {controllers, std::string(controllers.empty() ? "unified" : "cpu")}) {
      std::filesystem::path group = root / "sys/fs/cgroup" / mount;
      apply(group);
      for (const auto& level : std::filesystem::path(path).relative_path()) apply(group /= level);
    }
  }
  return limit;
}

int AvailableThreads() {
  int threads = std::min(tbb::info::default_concurrency(), CgroupCpuLimit("/").value_or(kMaxThreads));
  if (const char* slurm = std::getenv("SLURM_CPUS_PER_TASK")) {
    if (int cpus = 0; std::istringstream(slurm) >> cpus && cpus > 0) threads = std::min(threads, cpus);
  }
  return threads;
}

void RaiseFileLimit() {
  const rlimit raised{FirstFileLimit().rlim_max, FirstFileLimit().rlim_max};
  setrlimit(RLIMIT_NOFILE, &raised);
}

void RestoreFileLimit(pid_t child) { prlimit(child, RLIMIT_NOFILE, &FirstFileLimit(), nullptr); }

}  // namespace carcsim
