// The rows of a sweep, and their differences. Rows are separate jobs on common decks, so the luck that they share is
// found by comparing them batch by batch.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "analysis/intervals.h"
#include "carcsim/v1/result.pb.h"

namespace carcsim {

enum class SweepMeasure : uint8_t {
  kScore,             // The first bot's mean score.
  kWinRate,           // Its win rate.
  kMargin,            // Its score less the best of the others'.
  kStarterAdvantage,  // The first seat's win rate less an even share.
  kStarterLead,       // The first seat's score less the others' mean.
};
inline constexpr std::array<std::string_view, 5> kSweepMeasureNames = {"score", "win_rate", "margin",
                                                                       "starter_advantage", "starter_lead"};

constexpr bool IsRate(SweepMeasure measure) {
  return measure == SweepMeasure::kWinRate || measure == SweepMeasure::kStarterAdvantage;
}

// The tallies are of jobs with `batches`.
Estimate EstimateMeasure(const v1::Tally& tally, SweepMeasure measure, double confidence);
Estimate EstimateDifference(const v1::Tally& tally, const v1::Tally& base, SweepMeasure measure, double confidence);

}  // namespace carcsim
