#include <fmt/core.h>

#include <algorithm>

#include "analysis/comparison.h"
#include "cli/input/words.h"
#include "cli/output/terminal.h"
#include "cli/studies/commands.h"
#include "cli/studies/study_flags.h"
#include "cli/studies/study_runner.h"
#include "cli/studies/tournament_result.h"
#include "engine/text/input_error.h"

namespace carcsim {
namespace {

constexpr uint64_t kTrialDecksOfMeeting = 64;
constexpr double kUsualMeetingError = 0.03;

// Each meeting gets decks of its own, from `first_deck` on, so that their errors are independent.
void DealDecks(std::span<v1::Job> jobs, std::span<const uint64_t> decks, uint64_t first_deck) {
  for (size_t i = 0; i < jobs.size(); ++i) {
    jobs[i].set_first_deck(first_deck);
    jobs[i].set_games(decks[i] * GamesPerDeck(jobs[i]));
    first_deck += decks[i];
  }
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
    StudyRunner runner(study_.Prepare());
    if (const auto games = study_.job.games) {
      const uint64_t games_a_round = jobs.size() * GamesPerDeck(jobs[0]);
      DealDecks(jobs, std::vector(jobs.size(), (*games + games_a_round - 1) / games_a_round), 0);
    } else {
      SizeByTrial(jobs, TournamentConfidence(bots.size()), runner);
    }
    const std::vector<v1::Result> results = runner.RunStage("round robin", jobs);
    const PresentedStudy result = PresentTournament(results, runner.WallSeconds(), {error_, study_.max_games});
    study_.output.Deliver(result.presentation, result.status);
    if (result.status != ExitStatus::kDone) Note("interrupted: the result is partial");
    return result.status;
  }

 private:
  std::vector<v1::Job> MakeJobs(std::span<const ChosenBot> bots) {
    study_.RefuseBesideGames("--max-games", study_.max_games.has_value());
    study_.RefuseBesideGames("--until-error", error_.has_value());
    std::vector<v1::Job> jobs;
    for (const auto [first, second] : RoundRobin(bots.size()))
      jobs.push_back(study_.Pairing(bots[first], bots[second]));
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
    if (bots.size() < 2 || bots.size() > kMostEntrants) {
      throw InputError(
          fmt::format("a tournament has 2 to {} bots, not {}; for example: carcsim tournament heuristic "
                      "greedy random",
                      kMostEntrants, bots.size()));
    }
    return bots;
  }

  // The trial's games only say how many are needed. They are then set aside, so the stop cannot bias the result.
  void SizeByTrial(std::span<v1::Job> jobs, double confidence, StudyRunner& runner) const {
    const uint64_t affordable =
        std::max<uint64_t>(1, study_.max_games.value_or(kMaxGames) / jobs.size() / GamesPerDeck(jobs[0]));
    if (affordable < 4 * kTrialDecksOfMeeting) return DealDecks(jobs, std::vector(jobs.size(), affordable), 0);
    DealDecks(jobs, std::vector(jobs.size(), kTrialDecksOfMeeting), 0);
    std::vector<uint64_t> decks;
    for (const v1::Result& trial : runner.RunStage("trial", jobs)) {
      const double reach = ShareOfWins(trial.tally(), confidence).interval->HalfWidth();
      decks.push_back(std::min(affordable - kTrialDecksOfMeeting,
                               DecksForError(kTrialDecksOfMeeting, reach, error_.value_or(kUsualMeetingError))));
    }
    DealDecks(jobs, decks, jobs.size() * kTrialDecksOfMeeting);
  }

  std::vector<std::string> arguments_, listed_;
  std::optional<double> error_;
  StudyFlags study_;
};

}  // namespace

CommandInfo TournamentCommand() {
  return {"tournament", "Play a round robin, and rate the bots",
          "carcsim tournament heuristic greedy random --expansions base", MakeCommand<PlayTournament>};
}

}  // namespace carcsim
