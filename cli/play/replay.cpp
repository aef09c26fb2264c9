#include "engine/records/replay.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/flags/format.h"
#include "cli/flags/job_flags.h"
#include "cli/flags/page_file.h"
#include "cli/play/commands.h"
#include "engine/text/input_error.h"
#include "formats/input/game_file.h"
#include "formats/results/result_json.h"
#include "platform/json/json.h"
#include "platform/system/terminal.h"
#include "platform/system/text_table.h"

namespace carcsim {
namespace {

std::string ReplayLine(const std::string& path, const Replay& replay) {
  if (replay.failure) return fmt::format("{} {}\n", Styled("FAIL", Style::kRed), FailureText(path, *replay.failure));
  return fmt::format("{} {}: {} tile{}, {} {}\n", Styled("ok", Style::kGreen), Printable(path), replay.tiles_played,
                     replay.tiles_played == 1 ? "" : "s",
                     replay.finished ? "final scores" : "unfinished, scores so far", fmt::join(replay.scores, " "));
}

Json ReplayJson(const std::string& path, const Replay& replay) {
  const std::optional<ReplayFailure>& failure = replay.failure;
  return {{"format_version", kResultFormatVersion},
          {"kind", "replay"},
          {"file", path},
          {"ok", !failure},
          {"scores", replay.scores},
          {"tiles_played", replay.tiles_played},
          {"finished", replay.finished},
          {"failure", failure ? Json{{"line", failure->line}, {"cause", failure->cause}} : Json()},
          {"record", replay.record}};
}

std::string ReplayCsvLine(const std::string& path, const Replay& replay) {
  std::vector<std::string> cells = {path,
                                    replay.failure ? "false" : "true",
                                    std::to_string(replay.tiles_played),
                                    replay.finished ? "true" : "false",
                                    replay.failure ? std::to_string(replay.failure->line) : "",
                                    replay.failure ? replay.failure->cause : ""};
  for (size_t seat = 0; seat < kMaxPlayers; ++seat) {
    cells.push_back(seat < replay.scores.size() ? std::to_string(replay.scores[seat]) : "");
  }
  return CsvLine(cells);
}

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
    Json replays = Json::array();
    if (prints(Format::kCsv)) Print("file,ok,tiles_played,finished,line,cause,p1,p2,p3,p4,p5,p6\n");
    for (const std::string& path : paths_) {
      const Replay replay = ReplayGameFile(path, options_);
      if (page_.wanted() && replay.position) page_.Write(JsonText(ReplayJson(path, replay)));
      if (prints(Format::kText)) Print(ReplayLine(path, replay));
      if (prints(Format::kJson)) replays.push_back(ReplayJson(path, replay));
      if (prints(Format::kCsv)) Print(ReplayCsvLine(path, replay));
      if (!replay.failure) continue;
      status = std::max(status, replay.failure->malformed ? ExitStatus::kBadInput : ExitStatus::kFailed);
      const bool seen = prints(Format::kText) && IsTerminal(Stream::kOutput);
      if (replay.failure->malformed && !seen) Note(FailureText(path, *replay.failure));
    }
    if (prints(Format::kJson)) Print(JsonText(paths_.size() == 1 ? replays.front() : replays));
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
