// What the seeded simulations of error rates and coverage share.
#pragma once

#include <gmock/gmock.h>

#include <cmath>
#include <cstdlib>
#include <iostream>
#include <string_view>

namespace carcsim {

// CARCSIM_SIMULATIONS=20 in the environment runs twenty times as many trials, and so checks more strictly.
inline int Trials(int usual) {
  const char* factor = std::getenv("CARCSIM_SIMULATIONS");
  return usual * (factor == nullptr ? 1 : std::max(1, std::atoi(factor)));
}

class Frequency {
 public:
  void Count(bool happened) {
    hits_ += happened;
    ++trials_;
  }
  double rate() const { return static_cast<double>(hits_) / trials_; }

  // Fails if the rate is over `limit` by more than the simulation's own noise explains.
  void ExpectAtMost(double limit, std::string_view what) const {
    std::cout << "  " << what << ": " << 100 * rate() << "% of " << trials_ << "\n";
    EXPECT_LE(rate(), limit + 3 * std::sqrt(limit * (1 - limit) / trials_)) << what;
  }

 private:
  int hits_ = 0, trials_ = 0;
};

}  // namespace carcsim
