// Clocks that the standard library lacks.
#pragma once

#include <ctime>

namespace carcsim {

// The reading of a POSIX clock, such as CLOCK_THREAD_CPUTIME_ID; 0 if there is no such clock.
inline double ClockSeconds(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

}  // namespace carcsim
