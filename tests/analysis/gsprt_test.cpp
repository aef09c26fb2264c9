#include "analysis/gsprt.h"

#include <gmock/gmock.h>

#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>

#include "analysis/elo.h"
#include "analysis/stopped_elo.h"

namespace carcsim {
namespace {

void ExpectMatches(double actual, double expected, double tolerance, const char* column) {
  EXPECT_NEAR(actual, expected, tolerance * std::max(1.0, std::abs(expected))) << column;
}

const char* FishtestName(TestDecision decision) {
  if (decision == TestDecision::kContinue) return "continue";
  return decision == TestDecision::kAcceptH1 ? "accepted" : "rejected";
}

void CheckVector(const nlohmann::json& vector) {
  const PairCounts counts = vector["pentanomial"];
  const EloHypotheses hypotheses{vector["elo_model"] == "logistic" ? EloModel::kLogistic : EloModel::kNormalized,
                                 vector["elo0"], vector["elo1"]};
  const ErrorRates errors{vector["alpha"], vector["beta"]};
  const double llr = PentanomialLlr(counts, hypotheses);
  ExpectMatches(llr, vector["llr"], 1e-6, "llr");
  ExpectMatches(errors.LowerBound(), vector["lower_bound"], 1e-6, "lower_bound");
  ExpectMatches(errors.UpperBound(), vector["upper_bound"], 1e-6, "upper_bound");
  EXPECT_EQ(vector["decision"], FishtestName(Decide(llr, errors)));

  const PairScore score(counts);
  const double reach = NormalCriticalValue() * std::sqrt(score.variance / score.pairs);
  ExpectMatches(EloOfScore(score.mean), vector["elo"], 1e-6, "elo");
  ExpectMatches(EloOfScore(score.mean - reach), vector["elo_ci95"][0], 1e-6, "elo low");
  ExpectMatches(EloOfScore(score.mean + reach), vector["elo_ci95"][1], 1e-6, "elo high");
  ExpectMatches(score.LikelihoodOfSuperiority(), vector["los"], 1e-6, "los");
  ExpectMatches(score.NormalizedElo(), vector["nelo"], 1e-6, "nelo");

  const StoppedTest stopped(counts, hypotheses, errors);
  const Estimate elo = stopped.MedianUnbiasedElo();
  ExpectMatches(elo.value, vector["sprt_elo"], 1e-3, "sprt_elo");
  ExpectMatches(elo.interval->low, vector["sprt_elo_ci95"][0], 1e-3, "sprt_elo low");
  ExpectMatches(elo.interval->high, vector["sprt_elo_ci95"][1], 1e-3, "sprt_elo high");
  ExpectMatches(stopped.LikelihoodOfSuperiority(), vector["sprt_los"], 1e-3, "sprt_los");
}

TEST(Gsprt, MatchesFishtest) {
  const auto vectors =
      nlohmann::json::parse(std::ifstream(CARCSIM_SOURCE_DIR "/tests/analysis/data/sprt-vectors.json"))["vectors"];
  ASSERT_EQ(vectors.size(), 15);
  for (const nlohmann::json& vector : vectors) {
    SCOPED_TRACE(vector["name"].get<std::string>());
    CheckVector(vector);
  }
}

// Bins that are empty, nearly empty or huge are where the search for the likeliest distribution could go astray.
TEST(Gsprt, IsFiniteAndFavoursTheLeaderForAnyCounts) {
  constexpr std::array<uint64_t, 3> kCounts = {0, 3, 100'000'000'000};
  for (int code = 0; code < 243; ++code) {
    PairCounts counts;
    for (int bin = 0, rest = code; bin < 5; ++bin, rest /= 3) counts[bin] = kCounts[rest % 3];
    SCOPED_TRACE(testing::PrintToString(counts));
    for (const double elo : {1.0, 10.0, 100.0}) {
      const double better = PentanomialLlr(counts, {.elo1 = elo});
      const double worse = PentanomialLlr(counts, {.elo1 = -elo});
      ASSERT_TRUE(std::isfinite(better) && std::isfinite(worse)) << elo;
      const double lead = PairScore(counts).NormalizedElo();
      EXPECT_TRUE(lead > 0 || better < ErrorRates().UpperBound()) << elo << " " << better;
      EXPECT_TRUE(lead < 0 || worse < ErrorRates().UpperBound()) << elo << " " << worse;
      EXPECT_TRUE(lead < elo || better > ErrorRates().LowerBound()) << elo << " " << better;
    }
  }
}

}  // namespace
}  // namespace carcsim
