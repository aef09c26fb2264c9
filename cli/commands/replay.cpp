#include "engine/records/replay.h"

#include <algorithm>

#include "cli/commands/commands.h"
#include "cli/flags/job_flags.h"
#include "cli/flags/output_flags.h"
#include "engine/text/input_error.h"
#include "formats/input/game_file.h"
#include "formats/results/result_csv.h"
#include "formats/results/result_json.h"
#include "platform/system/terminal.h"
#include "report/text/result_text.h"

namespace carcsim {
namespace {

class ReplayGames : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Arguments("FILE", "Records, JCloisterZone saves or Board Game Arena logs; - for standard input", paths_)
        .Required();
    flags.Integer("--turn", "N", "Stops after N tiles were played", options_.turn, {0, kLatestTurnAsked});
    DeclareRuleOptions(flags, options_.options);
    flags.Switch("--audit", "Checks the engine's invariants at every decision", options_.audit);
    DeclareFormat(flags, format_);
    page_.Declare(flags, "Draws the game as a page that steps through it");
  }

  ExitStatus Run() override {
    if (page_.wanted() && paths_.size() > 1) throw InputError("--html draws one game, so give one file");
    page_.Prepare();
    const auto prints = [&](Format format) { return format_ == format && !page_.FillsStandardOutput(); };
    ExitStatus status = ExitStatus::kDone;
    std::vector<AnyResult> results;
    for (const std::string& path : paths_) {
      const Replay replay = ReplayGameFile(path, options_);
      const AnyResult result = ReplayResult{path, replay};
      if (replay.position) page_.Write(result);
      if (prints(Format::kText)) Print(ResultText(result, 0));
      if (prints(Format::kJson))
        results.emplace_back(ReplayResult{
            path, {replay.failure, {}, replay.scores, replay.tiles_played, replay.finished, nullptr, replay.record}});
      if (prints(Format::kCsv)) {
        const std::string csv = ResultCsv(result);
        Print(&path == paths_.data() ? csv : csv.substr(csv.find('\n') + 1));  // The headings come once.
      }
      if (!replay.failure) continue;
      status = std::max(status, replay.failure->malformed ? ExitStatus::kBadInput : ExitStatus::kFailed);
      const bool seen = prints(Format::kText) && IsTerminal(Stream::kOutput);
      if (replay.failure->malformed && !seen) Note(FailureText(path, *replay.failure));
    }
    if (prints(Format::kJson)) Print(results.size() == 1 ? ResultJson(results[0]) : ResultJson(results));
    return status;
  }

 private:
  std::vector<std::string> paths_;
  ReplayOptions options_;
  Format format_ = Format::kText;
  PageFile page_;
};

}  // namespace

CommandInfo ReplayCommand() {
  return {"replay", "Replay games, and check their moves and scores", "carcsim replay game.carc --html game.html",
          MakeCommand<ReplayGames>};
}

}  // namespace carcsim
