#include "platform/text/one_line.h"

namespace carcsim {

std::string OneLine(std::string_view text) {
  constexpr size_t kMaxBytes = 2000;
  return ReplaceControls(text.substr(0, kMaxBytes), [](char32_t) { return " "; });
}

}  // namespace carcsim
