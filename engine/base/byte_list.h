// Up to eight numbers below 255, in one word.
#pragma once

#include <bit>
#include <cassert>
#include <cstdint>

namespace carcsim {

class ByteList {
 public:
  static constexpr int kLimit = 255;

  constexpr bool Empty() const { return bytes_ == 0; }
  constexpr bool HasOne() const { return bytes_ - 1 < kLimit; }
  constexpr bool Contains(int number) const {
    for (const int held : *this) {
      if (held == number) return true;
    }
    return false;
  }
  constexpr void Add(int number) {
    assert(number < kLimit && bytes_ >> 56 == 0);
    bytes_ |= static_cast<uint64_t>(number + 1) << ((std::bit_width(bytes_) + 7) & ~7);
  }

  // A list is its own iterator, and gives the numbers in the order added.
  constexpr ByteList begin() const { return *this; }
  constexpr ByteList end() const { return {}; }
  constexpr int operator*() const { return static_cast<uint8_t>(bytes_) - 1; }
  constexpr void operator++() { bytes_ >>= 8; }
  constexpr bool operator==(const ByteList&) const = default;

 private:
  uint64_t bytes_ = 0;  // Each number plus 1, from the lowest byte.
};

}  // namespace carcsim
