#include <fmt/core.h>

#include <algorithm>

#include "cli/flags/study_flags.h"
#include "cli/studies/commands.h"
#include "cli/studies/study_runner.h"
#include "cli/studies/sweep_axis.h"
#include "cli/studies/sweep_result.h"
#include "engine/text/input_error.h"
#include "engine/text/names.h"
#include "platform/system/terminal.h"
#include "platform/text/words.h"

namespace carcsim {
namespace {

constexpr uint64_t kTrialDecksOfRow = 128;
constexpr double kUsualRateError = 0.02;
constexpr double kUsualErrorInScores = 0.01;

// Every combination of the axes' values, the last axis changing fastest.
std::vector<std::vector<std::string>> Combinations(std::span<const SweepAxis> axes) {
  std::vector<std::vector<std::string>> rows = {{}};
  for (const SweepAxis& axis : axes) {
    if (rows.size() * axis.values().size() > kMaxSweepRows) {
      throw InputError(fmt::format("a sweep has at most {} rows, one for each combination of values", kMaxSweepRows));
    }
    std::vector<std::vector<std::string>> longer;
    for (const std::vector<std::string>& row : rows) {
      for (const std::string& value : axis.values()) longer.emplace_back(row).push_back(value);
    }
    rows = std::move(longer);
  }
  return rows;
}

class Sweep : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.JobFile();
    flags.Pairs("--vary", "KEY=VALUES",
                "A setting of the first bot, a rule option, players, expansions, without or rules, with a list or "
                "LOW..HIGH:STEP; repeatable",
                [this](const std::string& key, const std::string& values) { varied_.push_back({key, values}); });
    flags.Value("--measure", "NAME",
                "win-rate, score or margin of the first bot; starter-advantage or starter-lead (win-rate; "
                "starter-advantage if all play alike)",
                [this](const std::string& name) {
                  measure_ = static_cast<SweepMeasure>(RequireName("measure", name, kSweepMeasureNames));
                });
    flags
        .Real("--until-error", "X",
              "Plays until the measure is known to within about this (0.02; for points, 1% of the score)", error_,
              {1e-4, 1e4})
        .InPlaceOf("--games");
    study_.job.DeclareBots(flags);
    study_.Declare(flags, "Plays this many games, shared among the rows");
    study_.place.DeclareShard(flags);
    study_.place.DeclareCheckpointFolder(flags);
  }

  void Check() override {
    SweepPlan plan{};
    MakeJobs(plan);
  }

  ExitStatus Run() override {
    SweepPlan plan{.limits = {error_, study_.max_games}};
    std::vector<v1::Job> jobs = MakeJobs(plan);
    return RunStudy(study_.Prepare(), [&](const RunOptions& options) { return Play(plan, jobs, options); });
  }

 private:
  ExitStatus Play(const SweepPlan& plan, std::vector<v1::Job> jobs, const RunOptions& options) {
    StudyRunner runner(options);
    const DeckRange decks = ChooseDecks(jobs, plan.measure, runner);
    ShareDecks(jobs, decks);
    SweepResults results{.rows = runner.RunStage("rows", jobs)};

    ShareDecks(jobs, {decks.end, decks.end + (decks.size() + 1) / 2});
    std::vector<v1::Job> again;
    for (const size_t row : RowsToMeasureAgain(results.rows, plan.measure)) again.push_back(jobs[row]);
    results.fresh = runner.RunStage("fresh decks", again);
    results.wall_seconds = runner.WallSeconds();

    const PresentedStudy result = PresentSweep(plan, results);
    study_.output.Deliver(result.presentation, result.status);
    if (result.status != ExitStatus::kDone) NoteEarlyEnd();
    return result.status;
  }

  std::vector<v1::Job> MakeJobs(SweepPlan& plan) {
    study_.RefuseBesideGames("--max-games", study_.max_games.has_value());
    study_.RefuseBesideGames("--until-error", error_.has_value());
    if (varied_.empty()) throw InputError("a sweep needs something to vary, such as --vary players=2..5");
    std::vector<ChosenBot>& bots = study_.job.bots;
    if (bots.empty()) bots = {ParseBot("heuristic")};
    std::vector<SweepAxis> axes;
    for (const auto& [key, values] : varied_) {
      const SweepAxis& axis = axes.emplace_back(key, values, bots[0].spec.kind);
      if (std::ranges::count(plan.keys, axis.key()) > 0) throw InputError(Quote(axis.key()) + " is varied twice");
      plan.keys.push_back(axis.key());
    }
    // A changed bot needs an unchanged one to be measured against.
    if (bots.size() == 1 && std::ranges::any_of(axes, &SweepAxis::ChangesBot)) bots.push_back(ChosenBot(bots[0]));
    plan.measure = measure_.value_or(bots.size() > 1 ? SweepMeasure::kWinRate : SweepMeasure::kStarterAdvantage);
    plan.rows = Combinations(axes);
    std::vector<v1::Job> jobs;
    jobs.reserve(plan.rows.size());
    for (const std::vector<std::string>& row : plan.rows) jobs.push_back(JobOfRow(axes, row));
    return jobs;
  }

  v1::Job JobOfRow(std::span<const SweepAxis> axes, std::span<const std::string> values) {
    JobFlags flags = study_.job;
    for (size_t i = 0; i < axes.size(); ++i) {
      try {
        axes[i].Apply(values[i], flags);
      } catch (const InputError& error) {
        throw InputError(fmt::format("--vary {}: {}", axes[i].key(), error.what()));
      }
    }
    if (flags.bots.size() == 2) flags.bots.resize(flags.Rules().players, ChosenBot(flags.bots[1]));
    v1::Job job = flags.Job(1);
    job.set_batches(true);
    study_.job.programs = flags.programs;
    return job;
  }

  // Without --games a trial says how many are needed. Its games are set aside, so the stop cannot bias the result.
  DeckRange ChooseDecks(std::span<v1::Job> jobs, SweepMeasure measure, StudyRunner& runner) const {
    uint64_t games_a_deck = 0;
    for (const v1::Job& job : jobs) games_a_deck += GamesPerDeck(job);
    if (const auto games = study_.job.games) return {0, (*games + games_a_deck - 1) / games_a_deck};
    // Two rows are measured again, each on half as many decks.
    const uint64_t with_fresh =
        games_a_deck + GamesPerDeck(std::ranges::max(jobs, {}, [](const auto& job) { return GamesPerDeck(job); }));
    const uint64_t affordable = std::max<uint64_t>(1, study_.max_games.value_or(kMaxGames) / with_fresh / 2 * 2);
    if (affordable < 4 * kTrialDecksOfRow) return {0, affordable};
    ShareDecks(jobs, {0, kTrialDecksOfRow});
    const uint64_t needed = DecksNeeded(runner.RunStage("trial", jobs), measure);
    return {kTrialDecksOfRow, std::min(kTrialDecksOfRow + needed, affordable)};
  }

  uint64_t DecksNeeded(std::span<const v1::Result> trials, SweepMeasure measure) const {
    const double confidence = SweepConfidence(trials.size());
    double reach = 0, score = 1;
    for (const v1::Result& trial : trials) {
      for (const Estimate& estimate : {EstimateMeasure(trial.tally(), measure, confidence),
                                       EstimateDifference(trial.tally(), trials[0].tally(), measure, confidence)}) {
        reach = std::max(reach, estimate.interval.value_or(Interval()).HalfWidth());
      }
      const uint64_t scores = trial.tally().games() * trial.tally().seats_size();
      if (scores > 0) score = std::max(score, static_cast<double>(trial.tally().total_score().sum()) / scores);
    }
    return DecksForError(kTrialDecksOfRow, reach,
                         error_.value_or(IsRate(measure) ? kUsualRateError : kUsualErrorInScores * score));
  }

  std::vector<KeyAndValue> varied_;
  std::optional<SweepMeasure> measure_;
  std::optional<double> error_;
  StudyFlags study_;
};

}  // namespace

CommandInfo SweepCommand() {
  return {"sweep", "Vary a weight or a rule, and measure what it does",
          "carcsim sweep --vary expansions=base,tower --measure starter-advantage\n"
          "carcsim sweep --vary players=2..5 --expansions base --bots greedy,random --games 20k",
          MakeCommand<Sweep>};
}

}  // namespace carcsim
