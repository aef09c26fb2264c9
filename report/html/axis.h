// A chart's scale, with round ends and ticks.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/intervals.h"

namespace carcsim {

enum class Unit : uint8_t { kNumber, kWhole, kRate };

class Axis {
 public:
  struct Tick {
    double percent;
    std::string label;
  };

  explicit Axis(Unit unit = Unit::kNumber, std::string title = "") : unit_(unit), title_(std::move(title)) {}

  void Cover(double value);
  void Cover(const Estimate& estimate);
  // Ends at the values covered, not at the next tick.
  void FitTightly() { tight_ = true; }

  // From 0 to 100 along the axis; what lies beyond is put at its end.
  double Percent(double value) const;
  std::vector<Tick> Ticks() const;
  const std::string& title() const { return title_; }

 private:
  double Step() const;
  Interval Ends() const;

  Unit unit_;
  std::string title_;
  std::optional<Interval> covered_;
  bool tight_ = false;
};

// The least of 1, 2, 5, 10, 20 ... (and 0.5, 0.2 ...) that is at least `size`.
double RoundStep(double size);

}  // namespace carcsim
