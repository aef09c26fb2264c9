// Standard output, for results, and standard error, for everything else.
#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>

#include "engine/text/printable.h"

namespace carcsim {

// Whoever read our output has gone, as `head` does. The program ends quietly.
class ClosedOutput : public std::exception {};

// Writes to standard output, unbuffered. Throws ClosedOutput, or std::system_error for a full disk and the like.
void Print(std::string_view text);

// A line on standard error: "carcsim: MESSAGE", with no control characters but line ends.
void Note(std::string_view message);

// Writes all of `text`, throwing as Print does. `name` is for the message.
void WriteAll(int descriptor, std::string_view text, std::string_view name);

enum class Stream : uint8_t { kOutput = 1, kError = 2 };

bool IsTerminal(Stream stream);
// On a terminal, unless NO_COLOR is set.
bool UsesColour(Stream stream);
// 80 where it is no terminal.
int TerminalWidth(Stream stream);

enum class Style : uint8_t {
  kBold = 1,
  kDim = 2,
  kRed = 31,
  kGreen = 32,
  kYellow = 33,
  kBlue = 34,
  kMagenta = 35,
  kCyan = 36
};

// `text` itself where the stream has no colour.
std::string Styled(std::string_view text, Style style, Stream stream = Stream::kOutput);

}  // namespace carcsim
