// The figures of a result, as every format shows them.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "analysis/intervals.h"
#include "carcsim/v1/result.pb.h"

namespace carcsim {

inline constexpr std::array<int, 5> kQuantilePercents = {5, 25, 50, 75, 95};

struct NamedEstimate {
  std::string name;
  Estimate estimate;
};

struct Distribution {
  std::vector<HistogramBin> histogram;  // Only the values that occurred.
  Estimate mean, deviation;
  std::array<Estimate, kQuantilePercents.size()> quantiles;

  int64_t Lowest() const { return histogram.empty() ? 0 : histogram.front().value; }
  int64_t Highest() const { return histogram.empty() ? 0 : histogram.back().value; }
};

// A seat, or a bot in all the seats that it took. Each figure is for one seat in one game.
struct SideSummary {
  std::string name;  // A seat's is "p1", "p2", ...
  Distribution score;
  Estimate win_rate;
  Estimate margin;                    // Over the best of the other seats.
  std::vector<NamedEstimate> points;  // By source, for those that the rules have.
};

// One job's games, and their figures. A result of no games has all its entries, at 0 and without intervals.
struct RunResult {
  explicit RunResult(v1::Result played);

  const v1::Job& job() const { return result.job(); }
  const v1::Tally& tally() const { return result.tally(); }

  v1::Result result;
  std::vector<SideSummary> seats, bots;
  Distribution score;  // Of all seats together.
  Distribution winning_margin;
  std::vector<NamedEstimate> events;  // In one game, for those that the rules have.
};

// "partial", "complete", "stopped" or "shard".
std::string EndingName(v1::Result::Ending ending);

}  // namespace carcsim
