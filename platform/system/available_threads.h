// How many threads a process should use when nobody says.
#pragma once

#include <filesystem>
#include <optional>

namespace carcsim {

inline constexpr int kMaxThreads = 1024;

// The least of the CPU affinity, the cgroup quota and $SLURM_CPUS_PER_TASK.
int AvailableThreads();

// The tightest quota of this process's cgroup and those above it, v1 or v2, rounded up to whole CPUs. `root` is the
// folder that holds proc/ and sys/.
std::optional<int> CgroupCpuLimit(const std::filesystem::path& root);

}  // namespace carcsim
