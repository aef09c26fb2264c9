// Progress and durations, for people.
#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

namespace carcsim {

// One line on standard error, rewritten in place. It shows nothing unless that is a terminal.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { Clear(); }

  // Without a total there is no bar and no time left, only the count and the rate.
  void Show(uint64_t games, std::optional<uint64_t> total, std::string_view detail);
  void Clear();

 private:
  using Clock = std::chrono::steady_clock;
  struct Sample {
    Clock::time_point time;
    uint64_t games;
  };

  std::deque<Sample> recent_;  // The rate is that of the last seconds, since workers come and go.
  bool shown_ = false;
};

// "0.25 s", "42 s", "3 min 5 s", "2 h 10 min", "3 d 4 h".
std::string DurationText(double seconds);

}  // namespace carcsim
