// Finds where a condition begins to hold.
#pragma once

namespace carcsim {

// The point between `low` and `high` from which `is_beyond` holds, to a double's precision. Neither end is tried, so
// they may be poles.
double Bisect(double low, double high, const auto& is_beyond) {
  constexpr int kHalvings = 64;
  double middle = (low + high) / 2;
  for (int step = 0; step < kHalvings; ++step) {
    (is_beyond(middle) ? high : low) = middle;
    const double next = (low + high) / 2;
    if (next == low || next == high) break;
    middle = next;
  }
  return middle;
}

}  // namespace carcsim
