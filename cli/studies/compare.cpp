#include <fmt/core.h>

#include "cli/flags/study_flags.h"
#include "cli/results/delivered_run.h"
#include "cli/studies/commands.h"
#include "engine/text/input_error.h"
#include "platform/system/terminal.h"

namespace carcsim {
namespace {

class CompareBots : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Argument("A", "The bot that the verdict is about", a_).Required();
    flags.Argument("B", "The bot that it is measured against", b_).Required();
    study_.DeclareField(flags);
    test_.Declare(flags);
    study_.Declare(flags, "Plays exactly this many games, instead of stopping when the answer is known");
    study_.place.DeclareDetach(flags);
    study_.place.DeclareShard(flags);
    study_.place.DeclareCheckpoint(flags);
    flags.Section("Output");
    flags.Text("--rows", "FILE.csv", "Writes a row for each game and seat; - for standard output", rows_path_);
  }

  void Check() override { MakeJob(); }

  ExitStatus Run() override {
    const v1::Job job = MakeJob();
    const RunOptions options = study_.Prepare();
    if (!rows_path_.empty() && (options.coordinator || !options.checkpoint_file.empty())) {
      throw InputError("--rows needs every game to be played here and now, without --coordinator or --checkpoint");
    }
    if (study_.place.detach()) {
      Print(fmt::format("{}\n", SubmitJob(job, options)));
      return ExitStatus::kDone;
    }
    return RunAndDeliver(job, options, rows_path_, study_.output);
  }

 private:
  v1::Job MakeJob() {
    study_.RefuseBesideGames("--max-games", study_.max_games.has_value());
    v1::Job job = study_.Pairing(ParseBot(a_), ParseBot(b_));
    job.set_games(study_.job.games.value_or(study_.max_games ? WholeDecksWithin(*study_.max_games, job) : kMaxGames));
    *(study_.job.games ? job.mutable_final_test() : job.mutable_stopping()->mutable_sequential_test()) = test_.Test();
    return job;
  }

  std::string a_, b_;
  StudyFlags study_;
  TestFlags test_;
  std::string rows_path_;
};

}  // namespace

CommandInfo CompareCommand() {
  return {"compare", "Find out whether one bot is better than another",
          "carcsim compare heuristic greedy --expansions base\n"
          "carcsim compare greedy random --players 4 --field heuristic --by margin --max-games 20k",
          MakeCommand<CompareBots>};
}

}  // namespace carcsim
