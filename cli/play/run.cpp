#include <fmt/core.h>

#include "cli/flags/job_flags.h"
#include "cli/flags/place_flags.h"
#include "cli/flags/result_output.h"
#include "cli/play/commands.h"
#include "cli/results/delivered_run.h"
#include "engine/text/input_error.h"
#include "platform/system/terminal.h"

namespace carcsim {
namespace {

constexpr uint64_t kDefaultRunGames = 10'000;
constexpr Range<double> kErrorsToPlayUntil = {1e-4, 1e4};

class RunGames : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.JobFile();
    job_flags_.Declare(flags);
    flags
        .Real("--until-error", "X", "Plays until each mean score is known to within X points", until_error_,
              kErrorsToPlayUntil)
        .InJobFile()
        .InPlaceOf("--games");
    flags.Integer("--max-games", "N", "With --until-error, the most games to play", max_games_, {1, kMaxGames})
        .InJobFile()
        .InPlaceOf("--games");
    job_flags_.DeclareFrom(flags);
    place_.Declare(flags);
    place_.DeclareDetach(flags);
    place_.DeclareShard(flags);
    place_.DeclareCheckpoint(flags);
    output_.Declare(flags);
    flags.Text("--rows", "FILE.csv", "Writes a row for each game and seat; - for standard output", rows_path_);
  }

  void Check() override { MakeJob(); }

  ExitStatus Run() override {
    const v1::Job job = MakeJob();
    const RunOptions options = place_.Options(job_flags_.programs);
    CheckOutputs(options);
    if (place_.detach()) {
      Print(fmt::format("{}\n", SubmitJob(job, options)));
      return ExitStatus::kDone;
    }

    output_.Prepare(options);
    return RunAndDeliver(job, options, rows_path_, output_);
  }

 private:
  v1::Job MakeJob() {
    if (!until_error_) {
      if (max_games_) throw InputError("--max-games is the limit of --until-error; without that, give --games");
      return job_flags_.Job(kDefaultRunGames);
    }
    if (job_flags_.games) {
      throw InputError("--games plays all its games, and --until-error stops by itself; to limit it, give --max-games");
    }
    v1::Job job = job_flags_.Job(max_games_.value_or(kMaxGames));
    if (max_games_) job.set_games(WholeDecksWithin(*max_games_, job));
    job.mutable_stopping()->mutable_until_error()->set_error(*until_error_);
    return job;
  }

  void CheckOutputs(const RunOptions& options) const {
    if (place_.detach() && output_.WritesFiles()) {
      throw InputError("--detach returns before there is a result; give --out or --html to 'carcsim jobs result'");
    }
    if (!rows_path_.empty() && options.coordinator) {
      throw InputError("--rows needs the games to be played here; on a cluster, write them by --shard");
    }
    if (!rows_path_.empty() && !options.checkpoint_file.empty()) {
      throw InputError("--rows cannot go with --checkpoint, which does not play the saved games again");
    }
  }

  JobFlags job_flags_;
  std::optional<double> until_error_;
  std::optional<uint64_t> max_games_;
  PlaceFlags place_;
  ResultOutput output_;
  std::string rows_path_;
};

}  // namespace

CommandInfo RunCommand() {
  return {"run", "Play games, and report the distributions of their scores",
          "carcsim run --games 10k --players 4 --expansions all --bots heuristic\n"
          "carcsim run --expansions \"base, river\" --bots heuristic,greedy --out result.json",
          MakeCommand<RunGames>};
}

}  // namespace carcsim
