#pragma once

// Marks a function where much of the time is spent. What it calls is compiled into it, and g++ compiles it a second
// time for processors with AVX2 and the bit instructions, to be chosen when the program starts.
#if defined(__x86_64__) && !defined(__clang__)
#define CARCSIM_KERNEL [[gnu::flatten, gnu::target_clones("arch=x86-64-v3", "default")]]
#else
#define CARCSIM_KERNEL
#endif
