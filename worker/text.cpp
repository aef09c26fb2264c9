#include "worker/text.h"

namespace carcsim {

std::string OneLine(std::string_view text) {
  constexpr size_t kMostBytes = 2000;
  return ReplaceControls(text.substr(0, kMostBytes), [](char32_t) { return " "; });
}

}  // namespace carcsim
