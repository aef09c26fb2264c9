#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "analysis/comparison.h"
#include "cli/flags/study_flags.h"
#include "cli/studies/commands.h"
#include "cli/studies/study_runner.h"
#include "cli/studies/tournament_result.h"
#include "engine/text/input_error.h"
#include "platform/system/terminal.h"
#include "platform/text/words.h"

namespace carcsim {
namespace {

constexpr uint64_t kTrialDecksOfMeeting = 64;
constexpr double kUsualMeetingError = 0.03;

// What decides a bot's play, whatever its name and however its settings are spelt.
auto MannerOfPlay(const ChosenBot& bot, const RulesConfig& rules) {
  std::vector<int> values;
  for (const SettingInfo& setting : SettingsOf(bot.spec.kind)) {
    const auto changed = bot.spec.settings.find(std::string(setting.name));
    values.push_back(changed == bot.spec.settings.end() ? setting.DefaultFor(rules) : changed->second);
  }
  return std::tuple(bot.spec.kind, bot.program, values);
}

class PlayTournament : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Arguments("BOT", "The bots that meet, two or more", arguments_);
    flags.List("--bots", "LIST", "The same, as a list", [this](const FlagValues& given) { listed_ = given.items; });
    study_.DeclareField(flags);
    flags.Real("--until-error", "X", "Plays until each win rate is known to within about this (0.03)", error_,
               {1e-4, 0.5});
    study_.Declare(flags, "Plays this many games, shared equally among the meetings");
    study_.place.DeclareShard(flags);
    study_.place.DeclareCheckpointFolder(flags);
  }

  void Check() override { MakeJobs(Entrants()); }

  ExitStatus Run() override {
    const std::vector<ChosenBot> bots = Entrants();
    std::vector<v1::Job> jobs = MakeJobs(bots);
    return RunStudy(study_.Prepare(), [&](const RunOptions& options) { return Play(bots, jobs, options); });
  }

 private:
  ExitStatus Play(std::span<const ChosenBot> bots, std::vector<v1::Job> jobs, const RunOptions& options) {
    StudyRunner runner(options);
    if (const auto games = study_.job.games) {
      const uint64_t games_a_round = jobs.size() * GamesPerDeck(jobs[0]);
      ShareDecks(jobs, {0, (*games + games_a_round - 1) / games_a_round});
    } else {
      ShareDecks(jobs, DecksByTrial(jobs, TournamentConfidence(bots.size()), runner));
    }
    const std::vector<v1::Result> results = runner.RunStage("round robin", jobs);
    const PresentedStudy result =
        PresentTournament(entrants_, results, runner.WallSeconds(), {error_, study_.max_games});
    study_.output.Deliver(result.presentation, result.status);
    if (result.status != ExitStatus::kDone) NoteEarlyEnd();
    return result.status;
  }

  std::vector<v1::Job> MakeJobs(std::span<const ChosenBot> bots) {
    study_.RefuseBesideGames("--max-games", study_.max_games.has_value());
    study_.RefuseBesideGames("--until-error", error_.has_value());
    const RulesConfig rules = study_.job.Rules();
    std::vector<v1::Job> jobs;
    entrants_.resize(bots.size());
    for (auto [first, second] : RoundRobin(bots.size())) {
      // Two players change seats on each deck. With more, who follows whom depends on the job's order of bots, so that
      // must not come from the list.
      if (rules.players > 2 && MannerOfPlay(bots[second], rules) < MannerOfPlay(bots[first], rules))
        std::swap(first, second);
      const v1::Job& job = jobs.emplace_back(study_.Pairing(bots[first], bots[second]));
      entrants_[first] = job.bots(0);
      entrants_[second] = job.bots(1);
    }
    return jobs;
  }

  std::vector<ChosenBot> Entrants() const {
    std::vector<std::string> items = listed_;
    for (const std::string& argument : arguments_) {
      // A command's commas are its own.
      const bool is_command = Lowercase(argument).starts_with("exec:");
      std::ranges::copy(is_command ? std::vector{argument} : SplitList(argument), std::back_inserter(items));
    }
    std::vector<ChosenBot> bots = items.empty() ? std::vector<ChosenBot>() : ParseBotList(items);
    if (bots.size() < 2 || bots.size() > kMaxEntrants) {
      throw InputError(
          fmt::format("a tournament has 2 to {} bots, not {}; for example: carcsim tournament heuristic "
                      "greedy random",
                      kMaxEntrants, bots.size()));
    }
    return bots;
  }

  // The trial's games only say how many are needed. They are then set aside, so the stop cannot bias the result.
  DeckRange DecksByTrial(std::span<v1::Job> jobs, double confidence, StudyRunner& runner) const {
    const uint64_t affordable =
        std::max<uint64_t>(1, study_.max_games.value_or(kMaxGames) / jobs.size() / GamesPerDeck(jobs[0]));
    if (affordable < 4 * kTrialDecksOfMeeting) return {0, affordable};
    ShareDecks(jobs, {0, kTrialDecksOfMeeting});
    double reach = 0;
    for (const v1::Result& trial : runner.RunStage("trial", jobs)) {
      reach = std::max(reach, ShareOfWins(trial.tally(), confidence).interval->HalfWidth());
    }
    const uint64_t needed = DecksForError(kTrialDecksOfMeeting, reach, error_.value_or(kUsualMeetingError));
    return {kTrialDecksOfMeeting, std::min(kTrialDecksOfMeeting + needed, affordable)};
  }

  std::vector<std::string> arguments_, listed_;
  std::vector<v1::Bot> entrants_;  // As the jobs have them.
  std::optional<double> error_;
  StudyFlags study_;
};

}  // namespace

CommandInfo TournamentCommand() {
  return {"tournament", "Play a round robin, and rate the bots",
          "carcsim tournament heuristic greedy random --expansions base", MakeCommand<PlayTournament>};
}

}  // namespace carcsim
