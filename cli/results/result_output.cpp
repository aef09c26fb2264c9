#include "cli/results/result_output.h"

#include <nlohmann/json.hpp>
#include <system_error>

#include "analysis/comparison.h"
#include "cli/output/terminal.h"
#include "cli/results/result_json.h"
#include "cli/results/result_text.h"
#include "cli/studies/compare_result.h"

namespace carcsim {

void ResultOutput::Declare(Flags& flags, Format last) {
  flags.Section("Output");
  DeclareFormat(flags, format_, last);
  flags.Text("--out", "FILE", "Saves the result as JSON", path_);
}

void ResultOutput::Prepare() {
  if (path_.empty()) return;
  file_.emplace(path_);
  if (file_->path() == "-") PrintNothing();
}

void ResultOutput::Deliver(const Presentation& presentation) {
  try {
    if (file_) file_->Write(presentation.json);
  } catch (const std::system_error&) {
    if (prints_) Print(presentation.json);  // Days of games may be in it, and only this form is whole.
    throw;
  }
  if (!prints_) return;
  Print(format_ == Format::kText ? presentation.text : format_ == Format::kJson ? presentation.json : presentation.csv);
}

ExitStatus ResultOutput::Deliver(const v1::Result& result) {
  if (TestOfJob(result.job()) != nullptr) {
    Deliver(PresentComparison(result));
  } else {
    Deliver({.text = ResultText(result), .json = JsonText(ResultJson(result)), .csv = ResultCsv(result)});
  }
  if (!result.warning().empty() && format_ != Format::kText) Note("warning: " + Printable(result.warning()));
  return result.ending() == v1::Result::ENDING_PARTIAL ? ExitStatus::kFailed : ExitStatus::kDone;
}

}  // namespace carcsim
