#include "cli/flags/study_flags.h"

#include <fmt/core.h>

#include "analysis/comparison.h"
#include "cli/studies/compare_result.h"
#include "engine/text/input_error.h"
#include "engine/text/names.h"

namespace carcsim {

void StudyFlags::Declare(Flags& flags, const std::string& games_help) {
  job.DeclareGames(flags, games_help);
  flags.Integer("--max-games", "N", "The most games to play, where it stops by itself", max_games, {1, kMaxGames})
      .InPlaceOf("--games");
  job.DeclareRules(flags);
  job.DeclarePlay(flags);
  place.Declare(flags);
  output.Declare(flags);
}

void StudyFlags::DeclareField(Flags& flags, const std::string& help) {
  flags.Value("--field", "BOT", help, [this](const std::string& text) { field = ParseBot(text); });
}

RunOptions StudyFlags::Prepare() {
  RunOptions options = place.Options(job.programs);
  if (options.shard && !job.games) throw InputError("a study that stops by itself cannot be sharded; give it --games");
  if (place.detach() && output.WritesFiles()) {
    throw InputError("--detach returns before there is a result; give --out or --html to 'carcsim jobs result'");
  }
  output.Prepare(options);
  return options;
}

void StudyFlags::RefuseBesideGames(const std::string& flag, bool given) const {
  if (given && job.games) throw InputError(fmt::format("--games plays all its games, so it cannot go with {}", flag));
}

v1::Job StudyFlags::Pairing(const ChosenBot& a, const ChosenBot& b) {
  const RulesConfig rules = job.Rules();
  if (field && rules.players == 2) throw InputError("--field fills the other seats, so it needs --players 3 or more");
  std::vector<ChosenBot> seated = {a, b};
  seated.resize(rules.players, field.value_or(ParseBot("heuristic")));
  v1::Job pairing = job.Job(rules, seated, 1);
  pairing.set_compare(true);
  return pairing;
}

void TestFlags::Declare(Flags& flags) {
  flags.Section("The test");
  flags.Value("--by", "wins|margin", "What counts: games won, or the lead in points (wins)",
              [this](const std::string& name) {
                measure_ = static_cast<v1::SequentialTest::Measure>(RequireName("measure", name, kTestMeasureNames));
              });
  flags.Real("--smallest-difference", "D", "The least that matters: normalized Elo (10), or points by margin (0.5)",
             smallest_difference_, {0.001, 100});
  flags.Real("--alpha", "P", "The chance of 'better' for equal bots, and that of 'worse' (0.025)", alpha_, {1e-9, 0.2});
  flags.Real("--beta", "P", "The chance of missing the smallest difference (0.05)", beta_, {1e-9, 0.2});
}

v1::SequentialTest TestFlags::Test() const {
  constexpr double kUsualElo = 10, kUsualPoints = 0.5;
  v1::SequentialTest test;
  test.set_measure(measure_);
  test.set_smallest_difference(
      smallest_difference_.value_or(measure_ == v1::SequentialTest::MEASURE_WINS ? kUsualElo : kUsualPoints));
  test.set_alpha(alpha_.value_or(ErrorRates().alpha));
  test.set_beta(beta_.value_or(ErrorRates().beta));
  return test;
}

}  // namespace carcsim
