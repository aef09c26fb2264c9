#include <fmt/core.h>

#include <array>

#include "cli/commands/commands.h"
#include "cli/flags/job_flags.h"
#include "engine/text/input_error.h"
#include "engine/text/names.h"
#include "formats/imports/jcz_writer.h"
#include "formats/input/game_file.h"
#include "platform/system/terminal.h"

namespace carcsim {
namespace {

class ConvertGame : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Argument("FILE", "A record, a JCloisterZone save or a Board Game Arena log; - for standard input", path_)
        .Required();
    flags
        .Value("--to", "carc|jcz", "A record, or a JCloisterZone save",
               [this](const std::string& name) {
                 constexpr std::array<std::string_view, 2> kNames = {"carc", "jcz"};
                 const std::optional<size_t> index = FindName(name, kNames);
                 if (!index) throw InputError("expected carc or jcz, not " + Quote(name));
                 target_ = static_cast<Target>(*index);
               })
        .Required();
    flags.Integer("--turn", "N", "Stops after N tiles were played", options_.turn, {0, kLatestTurnAsked});
    DeclareRuleOptions(flags, options_.options);
  }

  ExitStatus Run() override {
    const Replay game = ReplayGameFile(path_, options_);
    if (game.failure) {
      Note(FailureText(path_, *game.failure));
      return game.failure->malformed ? ExitStatus::kBadInput : ExitStatus::kFailed;
    }
    Print(target_ == Target::kRecord ? game.record : SaveText(game));
    return ExitStatus::kDone;
  }

 private:
  enum class Target : uint8_t { kRecord, kSave };

  std::string SaveText(const Replay& game) const {
    try {
      jcz::WrittenSave save = jcz::WriteSave(game);
      if (!save.warning.empty()) Note(fmt::format("{}: {}", Printable(path_), save.warning));
      return std::move(save.text);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", Printable(path_), error.what()));
    }
  }

  std::string path_;
  Target target_ = Target::kRecord;
  ReplayOptions options_;
};

}  // namespace

CommandInfo ConvertCommand() {
  return {"convert", "Rewrite a game as a record, or as a JCloisterZone save",
          "carcsim convert saved.jcz --to carc > game.carc\n"
          "carcsim convert game.carc --to jcz > game.jcz",
          MakeCommand<ConvertGame>};
}

}  // namespace carcsim
