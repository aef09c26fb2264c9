// From the bytes that editors, web pages and other programs produce to plain UTF-8.
#pragma once

#include <string>
#include <string_view>

#include "engine/text/printable.h"

namespace carcsim {

// Valid UTF-8 with "\n" line ends and no byte-order mark, from UTF-8, UTF-16 or Windows-1252 with any line ends, and
// out of its Markdown fence if it has one. Throws InputError for binary data.
std::string DecodeText(std::string_view bytes);

// The bytes themselves if they are UTF-8, or else read as Windows-1252, which includes Latin-1.
std::string AsUtf8(std::string_view bytes);

// Undoes what word processors and web pages do to typed text: curly quotes, fixed blanks, the minus sign.
std::string PlainPunctuation(std::string_view text);

// One line of valid UTF-8, which Protobuf insists on, of at most 2,000 bytes and with blanks for control characters.
std::string OneLine(std::string_view text);

}  // namespace carcsim
