#include <nlohmann/json.hpp>

#include "analysis/tally_shards.h"
#include "cli/flags/result_output.h"
#include "cli/play/commands.h"
#include "cli/studies/study_merge.h"
#include "formats/results/result_json.h"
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
    Json first = ReadResultFile(paths_.front());  // Only once: it may be a pipe.
    if (HasSeveralJobs(first)) return MergeAsStudy(std::move(first));
    std::vector<NamedResult> parts;
    parts.reserve(paths_.size());
    for (const std::string& path : paths_) {
      parts.push_back({path, parts.empty() ? ResultOfJson(first, path) : ResultOfJson(ReadResultFile(path), path)});
    }
    const MergedShards merged = MergeShards(parts);
    const ExitStatus status = output_.Deliver(merged.result);
    if (!merged.missing.empty()) Note("the result is partial; missing: " + merged.missing);
    return status;
  }

 private:
  ExitStatus MergeAsStudy(Json first) {
    const MergedStudy merged = MergeStudy(std::move(first), paths_);
    output_.Deliver(merged.study.presentation, merged.study.status);
    if (!merged.missing.empty()) Note("the result is partial; missing: " + merged.missing);
    return merged.study.status;
  }

  std::vector<std::string> paths_;
  ResultOutput output_;
};

}  // namespace

CommandInfo MergeCommand() {
  return {"merge", "Add up the results of a job's shards", "carcsim merge shard-0.json shard-1.json --out result.json",
          MakeCommand<Merge>};
}

}  // namespace carcsim
