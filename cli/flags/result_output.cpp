#include "cli/flags/result_output.h"

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "analysis/comparison.h"
#include "cli/studies/compare_result.h"
#include "formats/results/result_json.h"
#include "platform/system/file_ledger.h"
#include "platform/system/terminal.h"
#include "platform/text/words.h"
#include "report/text/result_text.h"

namespace carcsim {
namespace {

void EnterSecrets(const Connection& connection) {
  FileLedger::EnterInput(connection.token_file);
  FileLedger::EnterInput(connection.tls_ca);
  if (const char* authority = std::getenv("CARCSIM_TLS_CA")) FileLedger::EnterInput(authority);
}

}  // namespace

Completeness CompletenessOf(const v1::Result& result) {
  return result.ending() == v1::Result::ENDING_PARTIAL || result.tainted() ? Completeness::kPartial
                                                                           : Completeness::kWhole;
}

void ResultOutput::Declare(Flags& flags, Format last) {
  flags.Section("Output");
  DeclareFormat(flags, format_, last);
  flags.Text("--out", "FILE", "Saves the result as JSON", path_);
  page_.Declare(flags);
}

void ResultOutput::Prepare(const RunOptions& options) {
  FileLedger::EnterOutput("--checkpoint", options.checkpoint_file);
  if (options.coordinator) EnterSecrets(*options.coordinator);
  page_.Prepare();
  if (page_.FillsStandardOutput()) PrintNothing();
  if (path_.empty()) return;
  file_.emplace("--out", path_);
  if (Lowercase(path_).ends_with(".csv") || Lowercase(path_).ends_with(".html")) {
    Note("--out saves JSON, whatever the file's name; for others there are '--format csv > FILE' and '--html FILE'");
  }
  if (file_->path() == "-") PrintNothing();
}

void ResultOutput::Deliver(const Presentation& presentation, ExitStatus status) {
  const Completeness completeness = status == ExitStatus::kDone ? Completeness::kWhole : Completeness::kPartial;
  try {
    if (file_) {
      const bool replaces = completeness == Completeness::kWhole || Supersedes(presentation.json, file_->path());
      file_->Write(presentation.json, replaces ? Completeness::kWhole : Completeness::kPartial);
    }
    page_.Write(presentation.json, completeness);
  } catch (const std::exception&) {
    if (prints_) Print(presentation.json);  // Days of games may be in it, and only this form is whole.
    throw;
  }
  if (!prints_) return;
  Print(format_ == Format::kText ? presentation.text : format_ == Format::kJson ? presentation.json : presentation.csv);
}

ExitStatus ResultOutput::Deliver(const v1::Result& result) {
  const ExitStatus status = CompletenessOf(result) == Completeness::kWhole ? ExitStatus::kDone : ExitStatus::kFailed;
  if (TestOfJob(result.job()) != nullptr) {
    Deliver(PresentComparison(result), status);
  } else {
    Deliver({.text = ResultText(result), .json = JsonText(ResultJson(result)), .csv = ResultCsv(result)}, status);
  }
  if (!result.warning().empty() && format_ != Format::kText) Note("warning: " + Printable(result.warning()));
  return status;
}

}  // namespace carcsim
