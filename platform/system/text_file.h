// Text files as editors save them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace carcsim {

inline constexpr size_t kMebibyte = size_t{1} << 20;

// The file's text, decoded as below; "-" is standard input. Throws an InputError that names the file if it cannot be
// read, is no text or has more than `max_bytes`, or is an output of this command.
std::string ReadTextFile(const std::string& path, size_t max_bytes);
// The same for a file that this command means to replace, such as its checkpoint.
std::string ReadEarlierOutput(const std::string& path, size_t max_bytes);

// Valid UTF-8 with "\n" line ends and no byte-order mark, from UTF-8, UTF-16 or Windows-1252 with any line ends, and
// out of its Markdown fence if it has one. Throws InputError for binary data.
std::string DecodeText(std::string_view bytes);

// The bytes themselves if they are UTF-8, or else read as Windows-1252, which includes Latin-1.
std::string AsUtf8(std::string_view bytes);

// Undoes what word processors and web pages do to typed text: curly quotes, fixed blanks, the minus sign.
std::string PlainPunctuation(std::string text);

}  // namespace carcsim
