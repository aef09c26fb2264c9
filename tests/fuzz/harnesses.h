// Each of our own parsers behind one function of bytes, for libFuzzer and for the replay of its finds.
#pragma once

#include <span>
#include <string_view>

namespace carcsim {

struct Harness {
  std::string_view name;  // Also that of its folder in corpus/.
  // Says whether the input was accepted. Any exception is a fault.
  bool (*run)(std::string_view bytes);
};

std::span<const Harness> Harnesses();

}  // namespace carcsim
