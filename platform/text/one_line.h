// Making text from elsewhere safe to send and to log.
#pragma once

#include <string>
#include <string_view>

#include "engine/text/printable.h"

namespace carcsim {

// One line of valid UTF-8, which Protobuf insists on, of at most 2,000 bytes and with blanks for control characters.
std::string OneLine(std::string_view text);

}  // namespace carcsim
