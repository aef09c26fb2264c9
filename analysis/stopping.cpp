#include "analysis/stopping.h"

#include <fmt/format.h>

#include <cmath>

#include "analysis/comparison.h"
#include "analysis/intervals.h"
#include "analysis/tally_shards.h"
#include "engine/text/input_error.h"

namespace carcsim {
namespace {

// Any sooner, and a run would too often stop because its first decks happened to be alike.
constexpr uint64_t kMinDecksForPrecision = 64;

bool MeanScoresAreWithin(double error, const v1::Job& job, const v1::Tally& tally) {
  if (tally.decks() < kMinDecksForPrecision) return false;
  const auto is_within = [&](const v1::Side& side, int scores_per_deck) {
    return EstimateMean(DeckSamples(side.score(), tally.decks()), scores_per_deck).interval->HalfWidth() <= error;
  };
  const int seats_per_bot = tally.seats_size() / tally.bots_size();
  return std::ranges::all_of(tally.seats(), [&](const auto& seat) { return is_within(seat, GamesPerDeck(job)); }) &&
         std::ranges::all_of(tally.bots(),
                             [&](const auto& bot) { return is_within(bot, GamesPerDeck(job) * seats_per_bot); });
}

}  // namespace

void ValidateStoppingRule(const v1::Job& job) {
  if (job.has_final_test() || job.stopping().has_sequential_test()) {
    if (!job.compare() || GamesPerDeck(job) < 2) throw InputError("a test needs a comparison, with rotating seats");
    if (job.has_final_test() && job.has_stopping()) throw InputError("a job with a final test cannot stop by itself");
    ValidateTest(*TestOfJob(job));
    return;
  }
  if (!job.has_stopping()) return;
  if (!job.stopping().has_until_error()) {
    throw InputError("the job's stopping rule is empty, or of a kind that this release does not know");
  }
  if (const double error = job.stopping().until_error().error(); !std::isfinite(error) || error <= 0) {
    throw InputError(fmt::format("the error to play until must be a number above 0, not {}", error));
  }
}

bool ShouldStop(const v1::Job& job, const v1::Tally& tally) {
  if (job.stopping().has_until_error()) return MeanScoresAreWithin(job.stopping().until_error().error(), job, tally);
  return job.stopping().has_sequential_test() &&
         JudgeSequentially(EvidenceOf(job, tally), job.stopping().sequential_test()).verdict != Verdict::kUndecided;
}

}  // namespace carcsim
