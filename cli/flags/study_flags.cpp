#include "cli/flags/study_flags.h"

#include <fmt/core.h>

#include "analysis/comparison.h"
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

RunOptions StudyFlags::Options() const {
  RunOptions options = place.Options(job.programs);
  if (options.shard && !job.games) throw InputError("a study that stops by itself cannot be sharded; give it --games");
  return options;
}

v1::StudySize StudyFlags::Size() const {
  if (job.games && (max_games || until_error)) {
    throw InputError(fmt::format("--games plays all its games, so it cannot go with {}",
                                 max_games ? "--max-games" : "--until-error"));
  }
  v1::StudySize size;
  if (job.games) size.set_games(*job.games);
  if (max_games) size.set_max_games(*max_games);
  if (until_error) size.set_until_error(*until_error);
  return size;
}

v1::Job StudyFlags::Table(const std::optional<ChosenBot>& usual_field) {
  const RulesConfig rules = job.Rules();
  if (field && rules.players == 2) throw InputError("--field fills the other seats, so it needs --players 3 or more");
  v1::Job table = job.Table({});
  *table.mutable_rules() = RulesMessage(rules);
  if (rules.players > 2 && (field || usual_field)) *table.add_bots() = job.Bot(field ? *field : *usual_field);
  return table;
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
  v1::SequentialTest test = UsualTest(measure_);
  if (smallest_difference_) test.set_smallest_difference(*smallest_difference_);
  if (alpha_) test.set_alpha(*alpha_);
  if (beta_) test.set_beta(*beta_);
  return test;
}

}  // namespace carcsim
