// Numbers as people type them. Each function throws an InputError that quotes the text.
#pragma once

#include <cstdint>
#include <string_view>

namespace carcsim {

// Both ends are included.
template <typename T>
struct Range {
  T lowest, highest;
};

// 1000000, 1e6, 1,000,000, 1_000_000, "1 000 000", 1000k, 1M, 0.001G. Exact, never rounded. "1.000" is refused: it is
// one to some readers and a thousand to others.
int64_t ParseInteger(std::string_view text, Range<int64_t> range);

// The same, from 0 to 2^64 - 1, and in hexadecimal after "0x".
uint64_t ParseUnsigned(std::string_view text);

// 0.05, 5e-2, 5%.
double ParseReal(std::string_view text, Range<double> range);

}  // namespace carcsim
