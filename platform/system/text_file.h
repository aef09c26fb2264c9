// Text files as editors save them.
#pragma once

#include <cstddef>
#include <string>

#include "platform/text/encoding.h"

namespace carcsim {

inline constexpr size_t kMebibyte = size_t{1} << 20;

// The file's text, as DecodeText gives it; "-" is standard input. Throws an InputError that names the file if it cannot
// be read, is no text or has more than `max_bytes`, or is an output of this command.
std::string ReadTextFile(const std::string& path, size_t max_bytes);
// The same for a file that this command means to replace, such as its checkpoint.
std::string ReadEarlierOutput(const std::string& path, size_t max_bytes);

}  // namespace carcsim
