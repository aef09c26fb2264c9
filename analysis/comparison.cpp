#include "analysis/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/elo.h"
#include "analysis/tally.h"
#include "engine/text/input_error.h"

namespace carcsim {
namespace {

// With fewer, the samples' variance is too uncertain for a test that takes them to be normal.
constexpr uint64_t kMinDecksToJudge = 32;

// The samples that a test weighs, their variance, and the smallest difference in their unit.
struct NormalModel {
  SampleSums samples;
  double variance, smallest_difference;
};

NormalModel NormalModelOf(const Evidence& evidence, const v1::SequentialTest& test) {
  const int games_per_deck = evidence.players;
  if (test.measure() == v1::SequentialTest::MEASURE_WINS) {
    const double variance = evidence.wins.CautiousVariance();
    const double deviations = test.smallest_difference() / kNormalizedEloPerDeviation;
    return {evidence.wins, variance, deviations * std::sqrt(games_per_deck * variance)};
  }
  // Two bots that seldom differ, but then by much, look identical for a while. So the variance allows for one more
  // deck, on which one of them scored nothing.
  const double decks = evidence.score.count;
  const double rout = evidence.total_score / decks / evidence.players;
  return {evidence.score, evidence.score.CautiousVariance() + rout * rout / decks,
          test.smallest_difference() * games_per_deck};
}

void AddSamples(const SampleSums& part, SampleSums& total) {
  total.count += part.count;
  total.sum += part.sum;
  total.sum_of_squares += part.sum_of_squares;
}

void RequireWithin(std::string_view what, double value, double least, double most) {
  if (value >= least && value <= most) return;
  throw InputError(fmt::format("{} must be from {} to {}, not {}", what, least, most, value));
}

}  // namespace

std::string_view Name(Verdict verdict) {
  switch (verdict) {
    case Verdict::kBetter: return "better";
    case Verdict::kWorse: return "worse";
    case Verdict::kNoDifference: return "no-difference";
    case Verdict::kUndecided: break;
  }
  return "undecided";
}

void ValidateTest(const v1::SequentialTest& test) {
  if (!v1::SequentialTest::Measure_IsValid(test.measure())) throw InputError("the test has an unknown measure");
  RequireWithin("the smallest difference", test.smallest_difference(), 0.001, 100);
  RequireWithin("alpha", test.alpha(), 1e-9, 0.2);
  RequireWithin("beta", test.beta(), 1e-9, 0.2);
}

ErrorRates ErrorRatesOf(const v1::SequentialTest& test) { return {.alpha = test.alpha(), .beta = test.beta()}; }

const v1::SequentialTest* TestOfJob(const v1::Job& job) {
  if (job.stopping().has_sequential_test()) return &job.stopping().sequential_test();
  return job.has_final_test() ? &job.final_test() : nullptr;
}

double ConfidenceOfJob(const v1::Job& job) {
  if (!job.stopping().has_sequential_test()) return kConfidence;
  return ConfidenceAfterTest(ErrorRatesOf(job.stopping().sequential_test()));
}

SampleSums DeckSamples(const v1::Moments& moments, uint64_t decks) { return {decks, moments.sum(), Squares(moments)}; }

Evidence EvidenceOf(const v1::Job& job, const v1::Tally& tally) {
  return {.players = static_cast<int>(job.rules().players()),
          .score = DeckSamples(tally.comparison().score(), tally.decks()),
          .wins = DeckSamples(tally.comparison().wins(), tally.decks()),
          .pairs = Pentanomial(tally.comparison()),
          .total_score = tally.total_score().sum()};
}

std::vector<Evidence> EvidenceOverTime(const v1::Job& job, const v1::Tally& tally) {
  const std::map<uint64_t, v1::Stage> stages(tally.comparison().stages().begin(), tally.comparison().stages().end());
  std::vector<Evidence> history;
  Evidence evidence{.players = static_cast<int>(job.rules().players())};
  for (const auto& [checkpoint, stage] : stages) {
    AddSamples(DeckSamples(stage.score(), stage.decks()), evidence.score);
    AddSamples(DeckSamples(stage.wins(), stage.decks()), evidence.wins);
    for (int bin = 0; bin < std::min<int>(stage.pairs_size(), evidence.pairs.size()); ++bin) {
      evidence.pairs[bin] += stage.pairs(bin);
    }
    evidence.total_score += stage.total_score();
    history.push_back(evidence);
  }
  return history;
}

Judgement JudgeSequentially(const Evidence& evidence, const v1::SequentialTest& test) {
  if (evidence.wins.count == 0) return {};
  Judgement judgement;
  if (evidence.players == 2 && test.measure() == v1::SequentialTest::MEASURE_WINS) {
    judgement.llr_better = PentanomialLlr(evidence.pairs, {.elo1 = test.smallest_difference()});
    judgement.llr_worse = PentanomialLlr(evidence.pairs, {.elo1 = -test.smallest_difference()});
  } else {
    const NormalModel model = NormalModelOf(evidence, test);
    judgement.llr_better = NormalLlr(model.samples, model.variance, model.smallest_difference);
    judgement.llr_worse = NormalLlr(model.samples, model.variance, -model.smallest_difference);
  }
  if (evidence.wins.count < kMinDecksToJudge) return judgement;
  const TestDecision better = Decide(judgement.llr_better, ErrorRatesOf(test));
  const TestDecision worse = Decide(judgement.llr_worse, ErrorRatesOf(test));
  if (better == TestDecision::kAcceptH1) {
    judgement.verdict = Verdict::kBetter;
  } else if (worse == TestDecision::kAcceptH1) {
    judgement.verdict = Verdict::kWorse;
  } else if (better == TestDecision::kAcceptH0 && worse == TestDecision::kAcceptH0) {
    judgement.verdict = Verdict::kNoDifference;
  }
  return judgement;
}

Verdict JudgeOnce(const Evidence& evidence, const v1::SequentialTest& test) {
  const uint64_t decks = evidence.wins.count;
  if (decks < 2) return Verdict::kUndecided;
  const NormalModel model = NormalModelOf(evidence, test);
  const double lead = std::abs(model.samples.Mean());
  const double error = std::sqrt(model.variance / decks);
  if (lead + StudentCriticalValue(decks, 1 - 2 * test.beta()) * error < model.smallest_difference) {
    return Verdict::kNoDifference;
  }
  // The error is taken about 0, as under the hypothesis of no difference: two wins out of two then prove nothing.
  const double error_if_equal = std::sqrt((model.variance * (decks - 1) / decks + lead * lead) / decks);
  if (lead <= NormalCriticalValue(1 - 2 * test.alpha()) * error_if_equal) return Verdict::kUndecided;
  return model.samples.sum > 0 ? Verdict::kBetter : Verdict::kWorse;
}

Estimate LeadInWins(const Evidence& evidence, double confidence) {
  // Moved up by a whole deck's wins, the lead is a rate.
  const SampleSums& lead = evidence.wins;
  if (lead.count == 0) return {0, Interval{-1, 1}};
  const int64_t most = evidence.players * kWholeWin;
  const SampleSums raised{lead.count, lead.sum + most * static_cast<int64_t>(lead.count),
                          lead.sum_of_squares + 2 * most * lead.sum + Uint128{lead.count} * most * most};
  const Interval rate = *EstimateRate(raised, 2 * most, confidence).interval;
  return {lead.Mean() / most, Interval{2 * rate.low - 1, 2 * rate.high - 1}};
}

Estimate LeadInPoints(const v1::Tally& tally, const v1::Moments& lead, double points_of_both, double confidence) {
  if (tally.decks() == 0) return {};
  const double games_per_deck = static_cast<double>(tally.games()) / tally.decks();
  // While they have seldom played differently, the worst may not have been seen: allow for a deck with a rout.
  const double rout = points_of_both / 2 * games_per_deck;
  SampleSums samples = DeckSamples(lead, tally.decks());
  samples.sum_of_squares += std::llround(rout * rout / (1 + tally.comparison().decks_played_differently()));
  return EstimateMean(samples, games_per_deck, confidence);
}

Estimate LeadInScore(const v1::Tally& tally, double confidence) {
  if (tally.decks() == 0) return {};
  const double scored = tally.bots(0).score().sum() + tally.bots(1).score().sum();
  return LeadInPoints(tally, tally.comparison().score(), scored / tally.games(), confidence);
}

Estimate ShareOfWins(const v1::Tally& tally, double confidence) {
  if (tally.decks() == 0) return {0.5, Interval{0, 1}};
  const SampleSums wins_of_a = DeckSamples(tally.bots(0).wins(), tally.decks());
  if (tally.bots_size() == 2) return EstimateRate(wins_of_a, 2 * kWholeWin, confidence);
  const int64_t wins_of_both = wins_of_a.sum + tally.bots(1).wins().sum();
  if (wins_of_both == 0 || tally.decks() < 2) return {0.5, Interval{0, 1}};
  // As in EstimateRate, z^2 / 2 imagined wins for each keep the interval from closing up.
  const SampleSums lead = DeckSamples(tally.comparison().wins(), tally.decks());
  const double z = NormalCriticalValue(confidence);
  const double reach = z * std::sqrt(lead.Variance() * lead.count + z * z * kWholeWin * kWholeWin);
  const auto share = [&](double wins_ahead) { return std::clamp(0.5 + wins_ahead / (2 * wins_of_both), 0.0, 1.0); };
  return {share(lead.sum), Interval{share(lead.sum - reach), share(lead.sum + reach)}};
}

v1::SequentialTest UsualTest(v1::SequentialTest::Measure measure) {
  constexpr double kUsualElo = 10, kUsualPoints = 0.5;
  v1::SequentialTest test;
  test.set_measure(measure);
  test.set_smallest_difference(measure == v1::SequentialTest::MEASURE_WINS ? kUsualElo : kUsualPoints);
  test.set_alpha(ErrorRates().alpha);
  test.set_beta(ErrorRates().beta);
  return test;
}

}  // namespace carcsim
