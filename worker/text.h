// Making text from elsewhere safe to send and to log.
#pragma once

#include <string>
#include <string_view>

namespace carcsim {

bool IsUtf8(std::string_view text);

// One line of valid UTF-8, which Protobuf insists on, of at most about 2,000 bytes.
std::string OneLine(std::string_view text);

}  // namespace carcsim
