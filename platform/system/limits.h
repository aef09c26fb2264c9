// What the machine allows this process: threads, and open files.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>

namespace carcsim {

inline constexpr int kMaxThreads = 1024;

// The least of the CPU affinity, the cgroup quota and $SLURM_CPUS_PER_TASK.
int AvailableThreads();

// The tightest quota of this process's cgroup and those above it, v1 or v2, rounded up to whole CPUs. `root` is the
// folder that holds proc/ and sys/.
std::optional<int> CgroupCpuLimit(const std::filesystem::path& root);

// Raises this process's soft limit to its hard one.
void RaiseFileLimit();

// Gives a child the limit that this process was started with, which programs that use select() rely on.
void RestoreFileLimit(pid_t child);

}  // namespace carcsim
