// Where a command's result goes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "carcsim/v1/result.pb.h"
#include "cli/command.h"
#include "cli/html/page_file.h"
#include "cli/output/format.h"
#include "cli/output/json.h"
#include "cli/output/output_file.h"

namespace carcsim {

// One result in each of its forms.
struct Presentation {
  std::string text, json, csv;
};

class ResultOutput {
 public:
  // `--format`, `--out` and `--html`.
  void Declare(Flags& flags, Format last = Format::kCsv);

  // Call it before the work starts. Throws InputError if a file cannot be written, or the page would replace one of
  // the command's other files.
  void Prepare(std::vector<std::string> other_files = {});

  // For a command that fills standard output with something else.
  void PrintNothing() { prints_ = false; }

  // Saves, draws, then prints. The failure of one does not keep the last from being tried.
  void Deliver(const Presentation& presentation);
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
