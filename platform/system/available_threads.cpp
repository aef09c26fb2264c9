#include "platform/system/available_threads.h"

#include <oneapi/tbb/info.h>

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

}  // namespace

std::optional<int> CgroupCpuLimit(const std::filesystem::path& root) {
  std::optional<int> limit;
  const auto apply = [&](const std::filesystem::path& group) {
    if (const auto quota = QuotaOfGroup(group)) limit = std::min(limit.value_or(*quota), *quota);
  };
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    std::istringstream fields(line);
    std::string number, controllers, path;
    std::getline(std::getline(std::getline(fields, number, ':'), controllers, ':'), path);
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

}  // namespace carcsim
