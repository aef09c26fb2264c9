// What a tuning plays, round by round.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "analysis/spsa.h"
#include "analysis/tally_shards.h"
#include "carcsim/v1/result.pb.h"
#include "engine/bots/bot_spec.h"
#include "engine/rules/rules_config.h"
#include "platform/json/json.h"

namespace carcsim {

struct NamedWeight {
  std::string name;
  TunedWeight weight;
};

// Items NAME[=LOW..HIGH][:NUDGE], or "all", as is an empty list. Throws InputError.
std::vector<NamedWeight> ChooseWeights(std::span<const std::string> items, const BotSpec& bot,
                                       const RulesConfig& rules);

struct TunePlan {
  Json AsJson() const;

  v1::Job table;  // The rules and the seed, with the starting bot in the first two seats and the field in the others.
  bool field_follows = true;       // The field is the bot as tuned so far.
  std::vector<v1::Bot> opponents;  // Empty for self-play.
  std::vector<NamedWeight> weights;
  v1::SequentialTest::Measure measure = v1::SequentialTest::MEASURE_WINS;
  uint64_t games = 0;
  std::optional<double> rate;  // Absent: one that suits the number of games.
};

struct WeightsAt {
  uint64_t games = 0;
  std::vector<double> weights;
};

struct TuneProgress {
  uint64_t rounds = 0;
  WeightsAt now;
  std::vector<WeightsAt> history;
  std::string digest, warning;
  double cpu_seconds = 0, wall_seconds = 0;
  std::set<std::string> played_by;  // The names of a coordinator's workers.
};

class Tuner {
 public:
  explicit Tuner(TunePlan plan);

  TuneProgress Start() const;
  uint64_t rounds() const;
  uint64_t games() const;

  // They depend on the plan and the progress alone, not on where they will run.
  std::vector<v1::Job> JobsOfRound(const TuneProgress& progress) const;
  void FinishRound(std::span<const v1::Result> results, TuneProgress& progress) const;

  v1::Bot BotWith(std::span<const double> weights) const;

 private:
  // The probes' decks in this round.
  std::vector<DeckRange> ProbesOfRound(uint64_t round) const;
  v1::Bot BotWith(std::span<const int> weights) const;

  TunePlan plan_;
  int jobs_per_probe_;
  uint64_t decks_, decks_per_probe_;
  Spsa spsa_;
};

}  // namespace carcsim
