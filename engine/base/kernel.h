// Hints to the compiler and the processor, for where much of the time is spent.
#pragma once

#include <cstddef>

// What such a function calls is compiled into it, and g++ compiles it a second time for processors with AVX2 and the
// bit instructions, to be chosen when the program starts.
#if defined(__x86_64__) && !defined(__clang__)
#define CARCSIM_KERNEL [[gnu::flatten, gnu::target_clones("arch=x86-64-v3", "default")]]
#else
#define CARCSIM_KERNEL
#endif

namespace carcsim {

// Wider vectors slow down the scalar code between them by more than they save.
inline constexpr size_t kMaxVectorBytes = 32;

// Starts to bring all of it into the nearest cache.
template <typename T>
[[gnu::always_inline]] inline void Prefetch(const T& object) {
#pragma GCC unroll 16
  for (size_t byte = 0; byte < sizeof(T); byte += 64) __builtin_prefetch(reinterpret_cast<const char*>(&object) + byte);
}

}  // namespace carcsim
