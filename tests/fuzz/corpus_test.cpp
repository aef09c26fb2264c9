#include <gtest/gtest.h>

#include <filesystem>

#include "tests/fuzz/harnesses.h"
#include "tests/support/temp_folder.h"

namespace carcsim {
namespace {

// The corpus has the fuzzers' seeds, and each input that once showed a fault. A file's name says what is right.
TEST(FuzzCorpus, IsAcceptedOrRefusedAsNamed) {
  for (const Harness& harness : Harnesses()) {
    int files = 0;
    const std::filesystem::path folder = std::filesystem::path(CARCSIM_SOURCE_DIR) / "tests/fuzz/corpus" / harness.name;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      const std::filesystem::path& file = entry.path();
      SCOPED_TRACE(file);
      EXPECT_EQ(harness.run(FileBytes(file)), !file.filename().string().starts_with("refused-"));
      ++files;
    }
    EXPECT_GT(files, 0) << folder;
  }
}

}  // namespace
}  // namespace carcsim
