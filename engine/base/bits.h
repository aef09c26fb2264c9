// Bit counting for a binary that runs on any x86-64: the instructions are used where the processor has them.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#if defined(__x86_64__)
#include <emmintrin.h>
#endif

namespace carcsim {

// The library's would count the bits, slowly.
constexpr bool HasOneBit(uint64_t word) { return (word ^ (word - 1)) > word - 1; }

// The position of the set bit that has `rank` set bits below it.
constexpr int PlainSelectBit(uint64_t word, int rank) {
  for (; rank > 0; --rank) word &= word - 1;
  return std::countr_zero(word);
}

// A bit for each of sixteen two-byte values that equals `wanted`.
template <typename T>
constexpr uint16_t PlainWhereEqual(const std::array<T, 16>& values, T wanted) {
  uint16_t bits = 0;
  for (int i = 0; i < 16; ++i) bits |= (values[i] == wanted) << i;
  return bits;
}

// A bit for each of sixteen bytes in which the two differ.
constexpr uint16_t PlainWhereDifferent(const uint8_t* a, const uint8_t* b) {
  uint16_t bits = 0;
  for (int i = 0; i < 16; ++i) bits |= (a[i] != b[i]) << i;
  return bits;
}

#if defined(__x86_64__)

inline uint16_t WhereDifferent(const uint8_t* a, const uint8_t* b) {
  const auto load = [](const uint8_t* bytes) { return _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes)); };
  return ~_mm_movemask_epi8(_mm_cmpeq_epi8(load(a), load(b)));
}

template <typename T>
uint16_t WhereEqual(const std::array<T, 16>& values, T wanted) {
  static_assert(sizeof(T) == 2);
  const auto equal = [&](int first) {
    const __m128i eight = _mm_loadu_si128(reinterpret_cast<const __m128i*>(&values[first]));
    return _mm_cmpeq_epi16(eight, _mm_set1_epi16(static_cast<int16_t>(wanted)));
  };
  return _mm_movemask_epi8(_mm_packs_epi16(equal(0), equal(8)));
}

// False until static initialisation has run, which is safe.
inline const bool kHasBitInstructions = [] {
  __builtin_cpu_init();
  return __builtin_cpu_supports("popcnt") && __builtin_cpu_supports("bmi2");
}();

// Out of line, so that it costs its callers no registers.
[[gnu::cold, gnu::noinline, gnu::const]] inline int PlainPopCount(uint64_t word) { return std::popcount(word); }

inline int PopCount(uint64_t word) {
  if (!kHasBitInstructions) [[unlikely]]
    return PlainPopCount(word);
  asm volatile("popcnt %0, %0" : "+r"(word) : : "cc");
  return static_cast<int>(word);
}

inline int PopCount(std::array<uint64_t, 4> words) {
  if (!kHasBitInstructions) [[unlikely]]
    return PlainPopCount(words[0]) + PlainPopCount(words[1]) + PlainPopCount(words[2]) + PlainPopCount(words[3]);
  asm volatile("popcnt %0, %0; popcnt %1, %1; popcnt %2, %2; popcnt %3, %3"
               : "+r"(words[0]), "+r"(words[1]), "+r"(words[2]), "+r"(words[3])
               :
               : "cc");
  return static_cast<int>(words[0] + words[1] + words[2] + words[3]);
}

inline int SelectBit(uint64_t word, int rank) {
  if (!kHasBitInstructions) [[unlikely]]
    return PlainSelectBit(word, rank);
  uint64_t bit = 0;
  asm volatile("pdep %2, %1, %0" : "=r"(bit) : "r"(uint64_t{1} << rank), "r"(word));
  return std::countr_zero(bit);
}

#else

inline uint16_t WhereDifferent(const uint8_t* a, const uint8_t* b) { return PlainWhereDifferent(a, b); }
template <typename T>
uint16_t WhereEqual(const std::array<T, 16>& values, T wanted) {
  return PlainWhereEqual(values, wanted);
}
inline int PopCount(uint64_t word) { return std::popcount(word); }
inline int PopCount(std::array<uint64_t, 4> words) {
  return PopCount(words[0]) + PopCount(words[1]) + PopCount(words[2]) + PopCount(words[3]);
}
inline int SelectBit(uint64_t word, int rank) { return PlainSelectBit(word, rank); }

#endif

}  // namespace carcsim
