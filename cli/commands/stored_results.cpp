// `merge` and `report`.
#include "cli/commands/commands.h"
#include "cli/flags/output_flags.h"
#include "cli/flags/result_output.h"
#include "formats/results/stored_result.h"
#include "platform/system/terminal.h"
#include "platform/text/words.h"
#include "studies/merge.h"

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

class Report : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Argument("RESULT", "What --out saved, or --format json printed; - for standard input", path_).Required();
    page_.Declare(flags, "The page to write; - for standard output").Required();
  }

  ExitStatus Run() override {
    page_.Prepare();
    const AnyResult result = ReadResult(path_);
    WithErrorPrefix(path_, [&] { page_.Write(result); });
    return ExitStatus::kDone;
  }

 private:
  std::string path_;
  PageFile page_;
};

}  // namespace

CommandInfo MergeCommand() {
  return {"merge", "Add up the results of a job's shards", "carcsim merge shard-0.json shard-1.json --out result.json",
          MakeCommand<Merge>};
}

CommandInfo ReportCommand() {
  return {"report", "Draw a saved result as a page for a browser", "carcsim report result.json --html result.html",
          MakeCommand<Report>};
}

}  // namespace carcsim
