#include "analysis/summary.h"

#include <fmt/core.h>

#include <map>

#include "analysis/comparison.h"
#include "analysis/job.h"
#include "analysis/tally.h"
#include "analysis/tally_shards.h"
#include "engine/game/statistics.h"
#include "platform/text/words.h"

namespace carcsim {
namespace {

using ValueCounts = std::map<int64_t, uint64_t>;

ValueCounts CountsOf(const v1::Histogram& histogram) {
  ValueCounts counts;
  int64_t value = histogram.lowest();
  for (const uint64_t count : histogram.counts()) {
    if (count > 0) counts[value] = count;
    ++value;
  }
  return counts;
}

class Summariser {
 public:
  explicit Summariser(const v1::Result& result)
      : rules_(RulesOfJob(result.job().rules())),
        decks_(result.tally().decks()),
        games_per_deck_(GamesPerDeck(result.job())),
        confidence_(ConfidenceOfJob(result.job())) {}

  // `seats` is the number of values that each game adds.
  Estimate Mean(const v1::Moments& moments, int seats) const {
    return EstimateMean(DeckSamples(moments, decks_), games_per_deck_ * seats, confidence_);
  }

  Distribution Distribute(const ValueCounts& counts, const v1::Moments& moments, int seats) const {
    Distribution distribution{.mean = Mean(moments, seats)};
    for (const auto& [value, count] : counts) distribution.histogram.push_back({value, count});
    distribution.deviation = EstimateDeviation(distribution.histogram, decks_, confidence_);
    for (size_t i = 0; i < kQuantilePercents.size(); ++i) {
      distribution.quantiles[i] =
          EstimateQuantile(distribution.histogram, kQuantilePercents[i] / 100.0, decks_, confidence_);
    }
    return distribution;
  }

  // `Counter` is PointSource or Event.
  template <typename Counter>
  std::vector<NamedEstimate> Means(const google::protobuf::Map<std::string, v1::Moments>& counted, int kinds,
                                   int seats) const {
    std::vector<NamedEstimate> means;
    for (int kind = 0; kind < kinds; ++kind) {
      const std::string name(Name(static_cast<Counter>(kind)));
      if (counted.contains(name)) {
        means.push_back({name, Mean(counted.at(name), seats)});
      } else if (decks_ == 0 && CanOccur(static_cast<Counter>(kind), rules_)) {
        means.push_back({name, {}});
      }
    }
    return means;
  }

  SideSummary Side(std::string name, const google::protobuf::RepeatedPtrField<v1::Side>& sides, int index,
                   int seats) const {
    const v1::Side& side = index < sides.size() ? sides[index] : v1::Side::default_instance();
    SideSummary summary{
        .name = std::move(name),
        .score = Distribute(CountsOf(side.scores()), side.score(), seats),
        .win_rate = EstimateRate(DeckSamples(side.wins(), decks_), kWholeWin * games_per_deck_ * seats, confidence_),
        .margin = Mean(side.margin(), seats),
        .points = Means<PointSource>(side.points(), kPointSources, seats)};
    // A bot that has every seat wins its share of each game, without any doubt.
    if (seats > 1 && decks_ > 0) summary.win_rate.interval = {summary.win_rate.value, summary.win_rate.value};
    return summary;
  }

 private:
  RulesConfig rules_;
  uint64_t decks_;
  int games_per_deck_;
  double confidence_;
};

}  // namespace

RunResult::RunResult(v1::Result played) : result(std::move(played)) {
  const Summariser summariser(result);
  const v1::Job& job = result.job();
  const v1::Tally& tally = result.tally();
  const int players = static_cast<int>(job.rules().players());

  ValueCounts all_scores;
  for (int seat = 0; seat < players; ++seat) {
    seats.push_back(summariser.Side(fmt::format("p{}", seat + 1), tally.seats(), seat, 1));
    for (const HistogramBin& bin : seats.back().score.histogram) all_scores[bin.value] += bin.count;
  }
  for (int bot = 0; bot < job.bots_size(); ++bot) {
    bots.push_back(summariser.Side(job.bots(bot).name(), tally.bots(), bot, players / job.bots_size()));
  }
  score = summariser.Distribute(all_scores, tally.total_score(), players);
  winning_margin = summariser.Distribute(CountsOf(tally.winning_margins()), tally.winning_margin(), 1);
  events = summariser.Means<Event>(tally.events(), kEvents, 1);
}

std::string EndingName(v1::Result::Ending ending) {
  const std::string& name = v1::Result::Ending_Name(ending);
  return Lowercase(name.substr(name.find('_') + 1));
}

}  // namespace carcsim
