// Where a command's result goes.
#pragma once

#include <optional>
#include <string>

#include "carcsim/v1/result.pb.h"
#include "cli/command.h"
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
  // `--format` and `--out`.
  void Declare(Flags& flags, Format last = Format::kCsv);

  // Call it before the work starts. Throws InputError if the file cannot be written.
  void Prepare();

  // For a command that fills standard output with something else.
  void PrintNothing() { prints_ = false; }

  // Saves, then prints. The failure of one does not keep the other from being tried.
  void Deliver(const Presentation& presentation);
  // The same for one job's result. A partial one is a failure.
  ExitStatus Deliver(const v1::Result& result);

  Format format() const { return format_; }
  const std::string& path() const { return path_; }  // Empty without `--out`.

 private:
  Format format_ = Format::kText;
  std::string path_;
  std::optional<OutputFile> file_;
  bool prints_ = true;
};

}  // namespace carcsim
