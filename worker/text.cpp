#include "worker/text.h"

#include <google/protobuf/stubs/common.h>

#include <algorithm>

namespace carcsim {

bool IsUtf8(std::string_view text) {
  return google::protobuf::internal::IsStructurallyValidUTF8(text.data(), static_cast<int>(text.size()));
}

std::string OneLine(std::string_view text) {
  constexpr size_t kMostBytes = 2000;
  std::string line(text.substr(0, kMostBytes));
  std::ranges::replace_if(line, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }, ' ');
  for (size_t at = 0; at < line.size();) {
    at += google::protobuf::internal::UTF8SpnStructurallyValid({line.data() + at, line.size() - at});
    if (at < line.size()) line[at] = '?';
  }
  return line;
}

}  // namespace carcsim
