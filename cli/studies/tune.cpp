#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <utility>

#include "cli/flags/study_flags.h"
#include "cli/studies/commands.h"
#include "cli/studies/study_runner.h"
#include "cli/studies/tune_plan.h"
#include "cli/studies/tune_result.h"
#include "engine/text/input_error.h"
#include "platform/system/file_ledger.h"
#include "platform/system/output_file.h"
#include "platform/system/terminal.h"
#include "platform/system/text_file.h"
#include "platform/system/text_table.h"
#include "platform/text/words.h"
#include "runner/study_workers.h"

namespace carcsim {
namespace {

constexpr uint64_t kUsualTuningGames = 20'000, kUsualGamesPerWeight = 2'000;
constexpr auto kTimeBetweenSaves = std::chrono::seconds(2);
constexpr std::string_view kUsualBotFile = "tuned.toml";

class Tune : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Argument("BOT", "The bot to start from (heuristic)", start_);
    flags.List("--weights", "LIST|all", "Those to tune, each NAME[=LOW..HIGH][:NUDGE] (all). See 'carcsim list bots'",
               [this](const FlagValues& given) { weights_ = given.items; });
    flags.Text("--bot-file", "FILE.toml", "Where the tuned bot is written (tuned.toml)", bot_path_);
    flags.Text("--checkpoint", "FILE", "Where progress is kept until the end (the bot file's name + .checkpoint)",
               checkpoint_path_);
    flags.List("--against", "LIST", "Opponents to tune against, in turn (self-play)",
               [this](const FlagValues& given) { opponents_ = ParseBotList(given.items); });
    study_.DeclareField(flags, "The bot in the other seats, with over two players (the bot being tuned)");
    flags.Real("--rate", "R", "Nudges that a weight moves for each win of lead (less with more games or weights)",
               rate_, {1e-6, 1});
    test_.Declare(flags);
    study_.Declare(flags, "The games to tune with (20,000, and 2,000 for each weight)");
  }

  void Check() override {
    MakePlan(ParseBot(start_));
    ChooseFiles();
    FileLedger::EnterOutput("--bot-file", bot_path_);
  }

  ExitStatus Run() override {
    const ChosenBot start = ParseBot(start_);
    const TunePlan plan = MakePlan(start);
    const Tuner tuner(plan);
    ChooseFiles();
    OutputFile bot_file("--bot-file", bot_path_), checkpoint("--checkpoint", checkpoint_path_);
    const RunOptions options = study_.Prepare();
    const std::optional<TuneProgress> saved = ReadTuneCheckpoint(checkpoint_path_, plan);
    TuneProgress progress = saved.value_or(tuner.Start());
    const auto bot_text = [&] { return BotFileText(WithSettingsOf(TunedBot(tuner, progress), start)); };
    if (!MayWriteBot(progress.rounds == tuner.rounds() ? bot_text() : "")) throw InputError(ExistingBotText());
    if (saved)
      Note(fmt::format("carrying on from the {} games in '{}'", WithCommas(saved->now.games), checkpoint_path_));

    return RunStudy(options, [&, first = true](const RunOptions& study) mutable {
      const auto save = [&] {
        progress.played_by = study.study->Names();
        checkpoint.Write(TuneCheckpointText(plan, progress));
      };
      // Release 1.0 named no workers, and warned only of tainted games.
      if (!std::exchange(first, false) || (!progress.warning.empty() && progress.played_by.empty())) {
        progress = tuner.Start();
        save();
        if (wrote_bot_ && std::filesystem::is_regular_file(bot_path_)) std::filesystem::remove(bot_path_);
      }
      study.study->Add(progress.played_by);
      PlayRounds(tuner, study, progress, save);
      if (progress.rounds < tuner.rounds()) return Deliver(plan, progress, std::nullopt);

      // Another tuning may have written the file meanwhile.
      if (!MayWriteBot(bot_text())) throw JobFailure(ExistingBotText());
      bot_file.Write(bot_text());
      wrote_bot_ = true;
      return Deliver(plan, progress, Compare(FinalComparison(plan, TunedBot(tuner, progress), tuner.games()), study));
    });
  }

 private:
  v1::Result Compare(const v1::Job& job, const RunOptions& options) const {
    Note(fmt::format("wrote '{}'; comparing it with its starting point", bot_path_));
    if (const std::string& program = job.bots(0).program(); program.starts_with(kUnnamedProgram)) {
      Note(fmt::format("a file holds no command, so it plays with --allow-bot {}=COMMAND", program));
    }
    v1::Result comparison = RunWithProgress(job, options).result;
    RequireUntainted(options);
    return comparison;
  }

  ExitStatus Deliver(const TunePlan& plan, const TuneProgress& progress, const std::optional<v1::Result>& comparison) {
    const PresentedStudy result = PresentTuning(plan, progress, comparison);
    study_.output.Deliver(result.presentation, result.status);
    if (result.status != ExitStatus::kDone) {
      NoteEarlyEnd(fmt::format("the same command carries on from '{}'", checkpoint_path_));
    } else if (std::filesystem::is_regular_file(checkpoint_path_)) {
      std::filesystem::remove(checkpoint_path_);
    }
    return result.status;
  }

  TunePlan MakePlan(const ChosenBot& start) {
    TunePlan plan{.field_follows = !study_.field,
                  .weights = ChooseWeights(weights_, start.spec, study_.job.Rules()),
                  .measure = test_.Test().measure(),
                  .rate = rate_};
    if (!study_.field && study_.job.Rules().players > 2) study_.field = start;
    plan.table = study_.Pairing(start, start);
    for (const ChosenBot& opponent : opponents_) plan.opponents.push_back(study_.Pairing(start, opponent).bots(1));
    // A fifth of a limit is kept for the final comparison.
    const uint64_t limit = study_.max_games.value_or(kMaxGames);
    plan.games = study_.job.games.value_or(
        std::min(kUsualTuningGames + kUsualGamesPerWeight * plan.weights.size(), limit - limit / 5));
    if (study_.job.games && study_.max_games && limit <= plan.games) {
      throw InputError("--max-games counts the final comparison too, so it must be more than --games");
    }
    return plan;
  }

  void ChooseFiles() {
    bot_path_given_ = !bot_path_.empty();
    if (!bot_path_given_) bot_path_ = kUsualBotFile;
    if (checkpoint_path_.empty()) checkpoint_path_ = bot_path_ + ".checkpoint";
    const std::string& out = study_.output.path();
    if (Lowercase(out).ends_with(".toml"))
      throw InputError("--out saves the result as JSON; the bot goes to --bot-file");
    if (bot_path_ == "-" || checkpoint_path_ == "-") throw InputError("--bot-file and --checkpoint each need a file");
    if (!std::filesystem::exists(checkpoint_path_) && !MayWriteBot("")) throw InputError(ExistingBotText());
  }

  // A file that the user did not name is replaced only by the very same text, as when a comparison is taken up again.
  bool MayWriteBot(const std::string& text) const {
    if (bot_path_given_ || !std::filesystem::exists(bot_path_)) return true;
    return !text.empty() && std::filesystem::is_regular_file(bot_path_) &&
           std::filesystem::file_size(bot_path_) == text.size() && ReadEarlierOutput(bot_path_, text.size()) == text;
  }

  std::string ExistingBotText() const {
    const bool has_progress = std::filesystem::exists(checkpoint_path_);
    return fmt::format(
        "'{0}' exists, and is not this tuning's; to replace it, say --bot-file {0}, or else name another{1}", bot_path_,
        has_progress ? fmt::format(" and add --checkpoint {}", checkpoint_path_) : "");
  }

  v1::Bot TunedBot(const Tuner& tuner, const TuneProgress& progress) const {
    v1::Bot tuned = tuner.BotWith(progress.now.weights);
    tuned.set_name(StorableBotName(std::filesystem::path(bot_path_).stem().string()));
    return tuned;
  }

  // A round that is cut short counts for nothing, so that carrying on gives what an unbroken run would have.
  static void PlayRounds(const Tuner& tuner, RunOptions options, TuneProgress& progress,
                         const std::function<void()>& save) {
    using Clock = std::chrono::steady_clock;
    options.delete_when_done = true;
    StudyRunner runner(std::move(options));
    runner.BeginStage("tuning", tuner.games(), progress.now.games);
    Clock::time_point last_saved;
    while (progress.rounds < tuner.rounds()) {
      const Clock::time_point began = Clock::now();
      const std::vector<v1::Result> results = runner.RunSideBySide(tuner.JobsOfRound(progress));
      if (Interrupted() || StudyTotals(results).Status() != ExitStatus::kDone) break;
      tuner.FinishRound(results, progress);
      progress.wall_seconds += std::chrono::duration<double>(Clock::now() - began).count();
      if (Clock::now() - last_saved < kTimeBetweenSaves) continue;
      save();
      last_saved = Clock::now();
    }
    save();
  }

  static ChosenBot WithSettingsOf(const v1::Bot& tuned, ChosenBot bot) {
    bot.spec.name = tuned.name();
    bot.spec.settings = {tuned.settings().begin(), tuned.settings().end()};
    bot.program = tuned.program();
    return bot;
  }

  v1::Job FinalComparison(const TunePlan& plan, const v1::Bot& tuned, uint64_t games_played) const {
    v1::Job job = plan.table;
    *job.mutable_bots(0) = tuned;
    *job.mutable_stopping()->mutable_sequential_test() = test_.Test();
    const auto limit = study_.max_games;
    job.set_games(limit ? WholeDecksWithin(*limit - std::min(*limit, games_played), job)
                        : study_.job.games.value_or(kMaxGames));
    return job;
  }

  std::string start_ = "heuristic", bot_path_, checkpoint_path_;
  bool bot_path_given_ = false, wrote_bot_ = false;
  std::vector<std::string> weights_;
  std::vector<ChosenBot> opponents_;
  std::optional<double> rate_;
  StudyFlags study_;
  TestFlags test_;
};

}  // namespace

CommandInfo TuneCommand() {
  return {"tune", "Search for better weights for a bot",
          "carcsim tune heuristic --expansions base --by margin --games 200k --bot-file mine.toml", MakeCommand<Tune>};
}

}  // namespace carcsim
