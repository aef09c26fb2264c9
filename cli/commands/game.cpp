#include <fmt/core.h>

#include "analysis/job.h"
#include "analysis/tally_shards.h"
#include "cli/commands/commands.h"
#include "cli/flags/job_flags.h"
#include "engine/play/table.h"
#include "engine/text/input_error.h"
#include "platform/system/terminal.h"

namespace carcsim {
namespace {

class ShowGame : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.JobFile();
    flags.Integer("--index", "K", "The game's number, from 0 (0)", index_, {0, std::numeric_limits<int64_t>::max()});
    job_flags_.Declare(flags);
    job_flags_.DeclareFrom(flags);
    // So that any job of `run` can be given as it stands.
    for (const char* name : {"--until-error", "--max-games", "--name", "--priority", "--threads"}) flags.Ignored(name);
  }

  void Check() override { ReadyJob(job_flags_.Job(kMaxGames)).match(); }

  ExitStatus Run() override {
    const ReadyJob ready = job_flags_.Job(kMaxGames);
    const v1::Job& job = ready.message();
    if (job_flags_.games && index_ >= job.games()) {
      throw InputError(fmt::format("--index: the job's games are 0 to {}, not '{}'", job.games() - 1, index_));
    }
    const std::unique_ptr<ExternalBots> programs =
        HasExternalBot(job) ? StartPrograms(job, job_flags_.programs) : nullptr;
    Print(Table(ready.match(), programs.get()).Record(index_));
    return ExitStatus::kDone;
  }

 private:
  JobFlags job_flags_;
  uint64_t index_ = 0;
};

}  // namespace

CommandInfo GameCommand() {
  return {"game", "Print one game of a job as a record", "carcsim game --players 4 --seed 7 --index 12 > game.carc",
          MakeCommand<ShowGame>};
}

}  // namespace carcsim
