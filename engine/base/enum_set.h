#pragma once

#include <bit>
#include <concepts>
#include <cstdint>

namespace carcsim {

template <typename Enum>
constexpr int Index(Enum value) {
  return static_cast<int>(value);
}

// The set bits of a word, lowest first, as values of type T: `for (int seat : Bits(owners))`.
template <typename T = int>
class Bits {
 public:
  constexpr explicit Bits(uint64_t word) : word_(word) {}
  constexpr Bits begin() const { return *this; }
  constexpr Bits end() const { return Bits(0); }
  constexpr T operator*() const { return static_cast<T>(std::countr_zero(word_)); }
  constexpr void operator++() { word_ &= word_ - 1; }
  constexpr bool operator==(const Bits&) const = default;

 private:
  uint64_t word_;
};

// A set of the values of a small enum, in one word.
template <typename Enum, typename Word = uint32_t>
class EnumSet {
 public:
  constexpr EnumSet() = default;
  // Not a loop over a list, which g++ runs at run time even when the values are constants.
  template <std::same_as<Enum>... Others>
  constexpr EnumSet(Enum first, Others... others)
      : bits_(((Word{1} << Index(first)) | ... | (Word{1} << Index(others)))) {}
  static constexpr EnumSet FromBits(Word bits) {
    EnumSet set;
    set.bits_ = bits;
    return set;
  }

  constexpr bool Has(Enum value) const { return (bits_ >> Index(value)) & 1; }
  constexpr bool HasAny(EnumSet other) const { return bits_ & other.bits_; }
  constexpr bool HasAll(EnumSet other) const { return (bits_ & other.bits_) == other.bits_; }
  constexpr bool Empty() const { return bits_ == 0; }
  constexpr Word bits() const { return bits_; }

  constexpr void Add(Enum value) { bits_ |= Word{1} << Index(value); }
  constexpr void Remove(Enum value) { bits_ &= ~(Word{1} << Index(value)); }
  constexpr void Set(Enum value, bool present) { present ? Add(value) : Remove(value); }

  constexpr EnumSet operator|(EnumSet other) const { return FromBits(bits_ | other.bits_); }
  constexpr EnumSet operator&(EnumSet other) const { return FromBits(bits_ & other.bits_); }
  constexpr EnumSet operator-(EnumSet other) const { return FromBits(bits_ & ~other.bits_); }
  constexpr bool operator==(const EnumSet&) const = default;

  constexpr Bits<Enum> begin() const { return Bits<Enum>(bits_); }
  constexpr Bits<Enum> end() const { return Bits<Enum>(0); }

 private:
  Word bits_ = 0;
};

}  // namespace carcsim
