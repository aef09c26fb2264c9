#include <fmt/core.h>

#include <filesystem>
#include <utility>

#include "cli/commands/commands.h"
#include "cli/flags/study_flags.h"
#include "engine/text/input_error.h"
#include "platform/system/file_ledger.h"
#include "platform/system/output_file.h"
#include "platform/system/text_file.h"
#include "platform/text/words.h"
#include "runner/run_study.h"
#include "studies/tuning.h"

namespace carcsim {
namespace {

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
    ChooseFiles();
    CheckStudy(Request());
    FileLedger::EnterOutput("--bot-file", bot_path_);
  }

  ExitStatus Run() override {
    ChooseFiles();
    const v1::Study request = Request();
    OutputFile bot_file("--bot-file", bot_path_);
    RunOptions options = study_.Options();
    options.checkpoint_file = checkpoint_path_;
    study_.output.Prepare(options);
    std::optional<ProgressDisplay> display(options);
    const auto [result, failed] =
        RunStudy(request, options, [&](const Study& study) { KeepBotFile(study.TunedBot(), bot_file, *display); });
    display.reset();
    if (study_.output.Deliver(result) != ExitStatus::kDone || failed) {
      NoteEarlyEnd(fmt::format("the same command carries on from '{}'", checkpoint_path_));
      return ExitStatus::kFailed;
    }
    if (std::filesystem::is_regular_file(checkpoint_path_)) std::filesystem::remove(checkpoint_path_);
    return ExitStatus::kDone;
  }

 private:
  v1::Study Request() {
    v1::Study request;
    v1::Tuning& tuning = *request.mutable_tuning();
    const ChosenBot start = ParseBot(start_);
    ChooseWeights(weights_, start.spec, study_.job.Rules(), tuning);
    *tuning.mutable_start() = study_.job.Bot(start);
    *tuning.mutable_table() = study_.Table(std::nullopt);
    for (const ChosenBot& opponent : opponents_) *tuning.add_opponents() = study_.job.Bot(opponent);
    *tuning.mutable_test() = test_.Test();
    if (study_.job.games) tuning.mutable_size()->set_games(*study_.job.games);
    if (study_.max_games) tuning.mutable_size()->set_max_games(*study_.max_games);
    if (rate_) tuning.set_rate(*rate_);
    tuning.set_tuned_name(StorableBotName(std::filesystem::path(bot_path_).stem().string()));
    return request;
  }

  // Before each step. The bot is written as soon as it is tuned, and taken back if the tuning has to begin again.
  void KeepBotFile(const std::optional<v1::Bot>& tuned, OutputFile& file, ProgressDisplay& display) {
    const std::string text = tuned ? BotFileText({BotOfJob(*tuned), tuned->program()}) : "";
    if (!std::exchange(has_begun_, true) && !MayWriteBot(text)) throw InputError(ExistingBotText());
    if (std::exchange(wrote_bot_, false) && std::filesystem::is_regular_file(bot_path_))
      std::filesystem::remove(bot_path_);
    if (!tuned) return;
    if (!MayWriteBot(text)) throw JobFailure(ExistingBotText());  // Another tuning has written it meanwhile.
    file.Write(text);
    wrote_bot_ = true;
    display.Note(fmt::format("wrote '{}'; comparing it with its starting point", bot_path_));
    if (tuned->program().starts_with(kUnnamedProgram)) {
      display.Note(fmt::format("a file holds no command, so it plays with --allow-bot {}=COMMAND", tuned->program()));
    }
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

  std::string start_ = "heuristic", bot_path_, checkpoint_path_;
  bool bot_path_given_ = false, has_begun_ = false, wrote_bot_ = false;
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
