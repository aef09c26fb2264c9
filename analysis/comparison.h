// Whether bot A is better than bot B, from the tally of a job with `compare`.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "analysis/gsprt.h"
#include "analysis/intervals.h"
#include "carcsim/v1/result.pb.h"

namespace carcsim {

// Said of A.
enum class Verdict : uint8_t { kUndecided, kBetter, kWorse, kNoDifference };
std::string_view Name(Verdict verdict);

// Throws InputError for figures with which the test could not keep its promises.
void ValidateTest(const v1::SequentialTest& test);
ErrorRates ErrorRatesOf(const v1::SequentialTest& test);

// Its stopping rule's, or its final one; null if it has neither.
const v1::SequentialTest* TestOfJob(const v1::Job& job);

// What to ask of an interval from this job's tally, for it to hold 95% of the time.
double ConfidenceOfJob(const v1::Job& job);

SampleSums DeckSamples(const v1::Moments& moments, uint64_t decks);  // A sample for each of `decks`.

// What the tests look at. The samples are each deck's A less B.
struct Evidence {
  int players = 2;
  SampleSums score;
  SampleSums wins;          // In sixtieths.
  PairCounts pairs{};       // With two players.
  int64_t total_score = 0;  // Of all seats.
};

Evidence EvidenceOf(const v1::Job& job, const v1::Tally& tally);
// The evidence as it stood at each checkpoint, and at the end.
std::vector<Evidence> EvidenceOverTime(const v1::Job& job, const v1::Tally& tally);

// Two tests run side by side: no difference against A leading by the smallest difference, and against B doing so.
struct Judgement {
  Verdict verdict = Verdict::kUndecided;
  double llr_better = 0, llr_worse = 0;
};
Judgement JudgeSequentially(const Evidence& evidence, const v1::SequentialTest& test);

// For a number of games chosen beforehand, with the same error rates. A difference that is certain, but also certainly
// less than the smallest of interest, is no difference.
Verdict JudgeOnce(const Evidence& evidence, const v1::SequentialTest& test);

// A's win rate less B's.
Estimate LeadInWins(const Evidence& evidence, double confidence);

// A's points less B's in a game, in all or from one source. `points_of_both` is the sum of their means.
Estimate LeadInPoints(const v1::Tally& tally, const v1::Moments& lead, double points_of_both, double confidence);
Estimate LeadInScore(const v1::Tally& tally, double confidence);

// A's share of the wins that went to A or B: its win rate, with two players.
Estimate ShareOfWins(const v1::Tally& tally, double confidence);

// What a user gets who says nothing else.
v1::SequentialTest UsualTest(v1::SequentialTest::Measure measure);

// By SequentialTest::Measure.
inline constexpr std::array<std::string_view, 2> kTestMeasureNames = {"wins", "margin"};

}  // namespace carcsim
