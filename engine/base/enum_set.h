// Sets of an enum's values, as the bits of one word.
#pragma once

#include <bit>
#include <cassert>
#include <concepts>
#include <cstdint>
#include <type_traits>

namespace carcsim {

template <typename Enum>
constexpr int Index(Enum value) {
  return static_cast<int>(value);
}

using WideWord = unsigned __int128;
// The narrowest word that has so many bits, so that a set grows with its enum.
template <int kBits>
  requires(kBits <= 128)
using WordFor = std::conditional_t<(kBits <= 32), uint32_t, std::conditional_t<(kBits <= 64), uint64_t, WideWord>>;

constexpr int LowestBit(uint64_t word) { return std::countr_zero(word); }
constexpr int LowestBit(WideWord word) {
  const auto low = static_cast<uint64_t>(word);
  return low != 0 ? LowestBit(low) : 64 + LowestBit(static_cast<uint64_t>(word >> 64));
}

// The set bits of a word, lowest first, as values of type T: `for (int seat : Bits(owners))`.
template <typename T = int, typename Word = uint64_t>
class Bits {
 public:
  constexpr explicit Bits(std::type_identity_t<Word> word) : word_(word) {}
  constexpr Bits begin() const { return *this; }
  constexpr Bits end() const { return Bits(0); }
  constexpr T operator*() const { return static_cast<T>(LowestBit(word_)); }
  constexpr void operator++() { word_ &= word_ - 1; }
  constexpr bool operator==(const Bits&) const = default;

 private:
  Word word_;
};

// A set of the values of a small enum, in one word.
template <typename Enum, typename Word = uint32_t>
class EnumSet {
 public:
  constexpr EnumSet() = default;
  // Not a loop over a list, which g++ runs at run time even when the values are constants.
  template <std::same_as<Enum>... Others>
  constexpr EnumSet(Enum first, Others... others) : bits_((BitOf(first) | ... | BitOf(others))) {}
  static constexpr EnumSet FromBits(Word bits) {
    EnumSet set;
    set.bits_ = bits;
    return set;
  }

  // The values from the first to `last`.
  static constexpr EnumSet UpTo(Enum last) { return FromBits(BitOf(last) - 1 + BitOf(last)); }

  constexpr bool Has(Enum value) const {
    assert(Fits(value));
    return (bits_ >> Index(value)) & 1;
  }
  constexpr bool HasAny(EnumSet other) const { return bits_ & other.bits_; }
  constexpr bool HasAll(EnumSet other) const { return (bits_ & other.bits_) == other.bits_; }
  constexpr bool Empty() const { return bits_ == 0; }
  constexpr int Count() const {
    return std::popcount(static_cast<uint64_t>(bits_)) + std::popcount(static_cast<uint64_t>(WideWord{bits_} >> 64));
  }
  constexpr Word bits() const { return bits_; }

  constexpr void Add(Enum value) { bits_ |= BitOf(value); }
  constexpr void Remove(Enum value) { bits_ &= ~BitOf(value); }
  constexpr void Set(Enum value, bool present) { present ? Add(value) : Remove(value); }

  constexpr EnumSet operator|(EnumSet other) const { return FromBits(bits_ | other.bits_); }
  constexpr EnumSet operator&(EnumSet other) const { return FromBits(bits_ & other.bits_); }
  constexpr EnumSet operator-(EnumSet other) const { return FromBits(bits_ & ~other.bits_); }
  constexpr bool operator==(const EnumSet&) const = default;

  using Iterator = Bits<Enum, std::conditional_t<(sizeof(Word) > sizeof(uint64_t)), Word, uint64_t>>;
  constexpr Iterator begin() const { return Iterator(bits_); }
  constexpr Iterator end() const { return Iterator(0); }

 private:
  static constexpr bool Fits(Enum value) { return Index(value) >= 0 && Index(value) < int{8 * sizeof(Word)}; }
  static constexpr Word BitOf(Enum value) {
    assert(Fits(value));
    return Word{1} << Index(value);
  }

  Word bits_ = 0;
};

}  // namespace carcsim
