#include "analysis/tally.h"

#include <gmock/gmock.h>

#include "analysis/stopping.h"

namespace carcsim {
namespace {

TEST(Checkpoints, AreSixteenToEachDoubling) {
  EXPECT_EQ(NextCheckpoint(0), 16);
  EXPECT_EQ(NextCheckpoint(16), 32);
  EXPECT_EQ(NextCheckpoint(511), 512);
  EXPECT_EQ(NextCheckpoint(512), 544);
  EXPECT_EQ(NextCheckpoint(1 << 20), (1 << 20) + (1 << 16));
}

}  // namespace
}  // namespace carcsim
