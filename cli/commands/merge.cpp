#include "studies/merge.h"

#include "cli/commands/commands.h"
#include "cli/flags/result_output.h"
#include "formats/results/stored_result.h"
#include "platform/system/terminal.h"

namespace carcsim {
namespace {

class Merge : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Arguments("RESULT", "Result files of one job's shards", paths_).Required();
    output_.Declare(flags);
  }

  ExitStatus Run() override {
    output_.Prepare();
    const MergedResult merged = MergeResults(paths_, ReadResult);
    const ExitStatus status = output_.Deliver(merged.result);
    if (!merged.missing.empty()) Note("the result is partial; missing: " + merged.missing);
    return status;
  }

 private:
  std::vector<std::string> paths_;
  ResultOutput output_;
};

}  // namespace

CommandInfo MergeCommand() {
  return {"merge", "Add up the results of a job's shards", "carcsim merge shard-0.json shard-1.json --out result.json",
          MakeCommand<Merge>};
}

}  // namespace carcsim
