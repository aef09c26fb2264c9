#include "report/html/axis.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace carcsim {
namespace {

constexpr int kMaxSteps = 5;  // As many labels as a phone has room for.
constexpr double kFarthestValue = 1e18;
constexpr double kRoundingSlack = 1e-9;

std::string TickLabel(double value, Unit unit) {
  if (unit == Unit::kRate) return fmt::format("{:.6g}%", 100 * value);
  for (const auto& [size, letter] : {std::pair{1e9, 'G'}, {1e6, 'M'}, {1e3, 'k'}}) {
    if (std::abs(value) >= size && std::fmod(value, size / 10) == 0)
      return fmt::format("{:.8g}{}", value / size, letter);
  }
  return fmt::format("{:.8g}", value);
}

}  // namespace

double RoundStep(double size) {
  const double power = std::pow(10, std::floor(std::log10(size)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= size * (1 - kRoundingSlack)) return factor * power;
  }
  return 10 * power;
}

void Axis::Cover(double value) {
  value = std::clamp(value, -kFarthestValue, kFarthestValue);
  const Interval so_far = covered_.value_or(Interval{value, value});
  covered_ = {std::min(so_far.low, value), std::max(so_far.high, value)};
}

void Axis::Cover(const Estimate& estimate) {
  Cover(estimate.value);
  if (!estimate.interval) return;
  Cover(estimate.interval->low);
  Cover(estimate.interval->high);
}

double Axis::Step() const {
  const Interval covered = covered_.value_or(Interval());
  const double least = unit_ == Unit::kWhole ? 1 : 1e-4;
  return RoundStep(std::max({(covered.high - covered.low) / kMaxSteps, least, std::abs(covered.high) * 1e-5}));
}

Interval Axis::Ends() const {
  const Interval covered = covered_.value_or(Interval());
  const double step = Step();
  if (covered.high - covered.low < step * 1e-3) return {covered.low - step, covered.high + step};
  if (tight_) return covered;
  return {std::floor(covered.low / step + kRoundingSlack) * step,
          std::ceil(covered.high / step - kRoundingSlack) * step};
}

double Axis::Percent(double value) const {
  const auto [low, high] = Ends();
  return std::clamp(100 * (value - low) / (high - low), 0.0, 100.0);
}

std::vector<Axis::Tick> Axis::Ticks() const {
  const auto [low, high] = Ends();
  const double step = Step();
  std::vector<Tick> ticks;
  const auto last = std::llround(std::floor(high / step + kRoundingSlack));
  for (auto multiple = std::llround(std::ceil(low / step - kRoundingSlack)); multiple <= last; ++multiple) {
    ticks.push_back({Percent(multiple * step), TickLabel(multiple * step, unit_)});
  }
  return ticks;
}

}  // namespace carcsim
