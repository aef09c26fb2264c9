// Where a command's result goes.
#pragma once

#include <optional>
#include <string>

#include "carcsim/v1/result.pb.h"
#include "cli/flags/command.h"
#include "cli/flags/format.h"
#include "cli/flags/page_file.h"
#include "platform/json/json.h"
#include "platform/system/output_file.h"
#include "runner/run_job.h"

namespace carcsim {

// One result in each of its forms.
struct Presentation {
  std::string text, json, csv;
};

// A tainted result counts as partial: it replaces no file, and its command fails.
Completeness CompletenessOf(const v1::Result& result);

class ResultOutput {
 public:
  // `--format`, `--out` and `--html`.
  void Declare(Flags& flags, Format last = Format::kCsv);

  // Call it before the work starts. Throws InputError if a file cannot be written, or would replace another of the
  // command's, among them those that `options` name.
  void Prepare(const RunOptions& options = {});

  // For a command that fills standard output with something else.
  void PrintNothing() { prints_ = false; }

  // Saves, draws, then prints. The failure of one does not keep the last from being tried. Unless `status` is
  // kDone, the files are saved as partial work.
  void Deliver(const Presentation& presentation, ExitStatus status = ExitStatus::kDone);
  // The same for one job's result. A partial one is a failure.
  ExitStatus Deliver(const v1::Result& result);

  Format format() const { return format_; }
  const std::string& path() const { return path_; }  // Empty without `--out`.
  bool WritesFiles() const { return !path_.empty() || page_.wanted(); }

 private:
  Format format_ = Format::kText;
  std::string path_;
  std::optional<OutputFile> file_;
  PageFile page_;
  bool prints_ = true;
};

}  // namespace carcsim
