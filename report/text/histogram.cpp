#include "report/text/histogram.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include "platform/system/text_table.h"

namespace carcsim {
namespace {

constexpr int kMaxBars = 20;
constexpr int kLongestBar = 48;
constexpr double kFoldedTail = 0.001;

int64_t BarOf(int64_t value, int64_t step) { return std::llround(std::floor(double(value) / step)); }

int64_t RoundStep(int64_t low, int64_t high) {
  for (int64_t decade = 1;; decade *= 10) {
    for (const int64_t step : {decade, 2 * decade, 5 * decade}) {
      if (BarOf(high, step) - BarOf(low, step) < kMaxBars) return step;
    }
  }
}

std::string BarText(double length) {
  constexpr std::array<std::string_view, 8> kEighths = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const int eighths = static_cast<int>(std::ceil(length * 8));
  std::string bar;
  for (int i = 0; i < eighths / 8; ++i) bar += "█";
  return bar.append(kEighths[eighths % 8]);
}

}  // namespace

std::string HistogramText(std::string_view heading, std::span<const HistogramBin> histogram) {
  if (histogram.empty()) return "";
  const int64_t low = std::llround(EstimateQuantile(histogram, kFoldedTail, 0).value);
  const int64_t high = std::llround(EstimateQuantile(histogram, 1 - kFoldedTail, 0).value);
  const int64_t step = RoundStep(low, high);
  const int64_t first = BarOf(low, step);
  const int64_t last = BarOf(high, step);
  std::vector<uint64_t> counts(last - first + 1);
  for (const HistogramBin& bin : histogram)
    counts[std::clamp(BarOf(bin.value, step), first, last) - first] += bin.count;

  const double total = std::accumulate(counts.begin(), counts.end(), 0.0);
  const double tallest = std::ranges::max(counts);
  TextTable table({{std::string(heading)}, {"share"}, {"", Align::kLeft}});
  for (int64_t bar = first; bar <= last; ++bar) {
    const int64_t from = bar == first ? histogram.front().value : bar * step;
    const int64_t to = bar == last ? histogram.back().value : (bar + 1) * step - 1;
    const uint64_t count = counts[bar - first];
    table.AddRow({from == to ? std::to_string(from) : fmt::format("{} to {}", from, to),
                  fmt::format("{:.1f}%", 100 * count / total), BarText(kLongestBar * count / tallest)});
  }
  return table.Text();
}

}  // namespace carcsim
