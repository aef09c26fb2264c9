#include <gtest/gtest.h>

#include "platform/system/limits.h"
#include "tests/support/temp_folder.h"

namespace carcsim {
namespace {

TEST(CgroupCpuLimit, IsTheTightestOnTheWayToOurGroup) {
  const TempFolder root;
  root.Write("proc/self/cgroup", "0::/pods/pod/container\n");
  root.Write("sys/fs/cgroup/pods/cpu.max", "800000 100000\n");
  root.Write("sys/fs/cgroup/pods/pod/cpu.max", "250000 100000\n");
  root.Write("sys/fs/cgroup/pods/pod/container/cpu.max", "max 100000\n");
  root.Write("sys/fs/cgroup/pods/other/cpu.max", "100000 100000\n");
  EXPECT_EQ(CgroupCpuLimit(root.path()), 3);
}

TEST(CgroupCpuLimit, ReadsVersionOneWhereAContainerSeesOnlyItsOwnGroup) {
  const TempFolder root;
  root.Write("proc/self/cgroup", "5:cpuset:/docker/abc\n4:cpu,cpuacct:/docker/abc\n0::/\n");
  root.Write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
  root.Write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(CgroupCpuLimit(root.path()), 1);
}

TEST(CgroupCpuLimit, IsAbsentWithoutAQuota) {
  const TempFolder root;
  EXPECT_EQ(CgroupCpuLimit(root.path()), std::nullopt);
  root.Write("proc/self/cgroup", "1:cpu:/\n0::/\n");
  root.Write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  root.Write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  root.Write("sys/fs/cgroup/cpu.max", "max 100000\n");
  EXPECT_EQ(CgroupCpuLimit(root.path()), std::nullopt);
}

}  // namespace
}  // namespace carcsim
