// Bit counting for a binary that runs on any x86-64: the instructions are used where the processor has them.
#pragma once

#include <bit>
#include <cstdint>

namespace carcsim {

// The position of the set bit that has `rank` set bits below it.
constexpr int PlainSelectBit(uint64_t word, int rank) {
  for (; rank > 0; --rank) word &= word - 1;
  return std::countr_zero(word);
}

#if defined(__x86_64__)

// False until static initialisation has run, which is safe.
inline const bool kHasBitInstructions = [] {
  __builtin_cpu_init();
  return __builtin_cpu_supports("popcnt") && __builtin_cpu_supports("bmi2");
}();

inline int PopCount(uint64_t word) {
  if (!kHasBitInstructions) [[unlikely]]
    return std::popcount(word);
  asm volatile("popcnt %0, %0" : "+r"(word) : : "cc");
  return static_cast<int>(word);
}

inline int SelectBit(uint64_t word, int rank) {
  if (!kHasBitInstructions) [[unlikely]]
    return PlainSelectBit(word, rank);
  uint64_t bit = 0;
  asm volatile("pdep %2, %1, %0" : "=r"(bit) : "r"(uint64_t{1} << rank), "r"(word));
  return std::countr_zero(bit);
}

#else

inline int PopCount(uint64_t word) { return std::popcount(word); }
inline int SelectBit(uint64_t word, int rank) { return PlainSelectBit(word, rank); }

#endif

}  // namespace carcsim
