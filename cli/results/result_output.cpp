#include "cli/results/result_output.h"

#include <filesystem>
#include <nlohmann/json.hpp>

#include "analysis/comparison.h"
#include "cli/input/words.h"
#include "cli/output/terminal.h"
#include "cli/results/result_json.h"
#include "cli/results/result_text.h"
#include "cli/studies/compare_result.h"
#include "engine/text/input_error.h"
#include "engine/text/names.h"

namespace carcsim {

void ResultOutput::Declare(Flags& flags, Format last) {
  flags.Section("Output");
  DeclareFormat(flags, format_, last);
  flags.Text("--out", "FILE", "Saves the result as JSON", path_);
  page_.Declare(flags);
}

void ResultOutput::Prepare(std::vector<std::string> other_files) {
  if (page_.FillsStandardOutput() && path_ == "-") throw InputError("--out and --html cannot both be standard output");
  for (const std::string& other : other_files) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(other, error) || !std::filesystem::equivalent(other, path_, error)) continue;
    throw InputError("--out would overwrite " + Quote(other) + ", which this command also uses");
  }
  other_files.push_back(path_);
  page_.Prepare(other_files);
  if (page_.FillsStandardOutput()) PrintNothing();
  if (path_.empty()) return;
  file_.emplace(path_);
  if (Lowercase(path_).ends_with(".csv") || Lowercase(path_).ends_with(".html")) {
    Note("--out saves JSON, whatever the file's name; for others there are '--format csv > FILE' and '--html FILE'");
  }
  if (file_->path() == "-") PrintNothing();
}

void ResultOutput::Deliver(const Presentation& presentation) {
  try {
    if (file_) file_->Write(presentation.json);
    page_.Write(presentation.json);
  } catch (const std::exception&) {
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
