// libFuzzer's entry point. CARCSIM_HARNESS names the harness, so that one program serves for all.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include "tests/fuzz/harnesses.h"

namespace carcsim {
namespace {

const Harness& ChosenHarness() {
  const char* name = std::getenv("CARCSIM_HARNESS");
  const auto found = std::ranges::find(Harnesses(), name ? name : "", &Harness::name);
  if (found == Harnesses().end())
    throw std::invalid_argument("CARCSIM_HARNESS must name a folder of tests/fuzz/corpus");
  return *found;
}

}  // namespace
}  // namespace carcsim

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const carcsim::Harness& harness = carcsim::ChosenHarness();
  harness.run({reinterpret_cast<const char*>(data), size});
  return 0;
}
