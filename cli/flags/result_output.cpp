#include "cli/flags/result_output.h"

#include <fmt/format.h>

#include "cli/flags/place_flags.h"
#include "formats/results/game_rows.h"
#include "formats/results/result_csv.h"
#include "formats/results/result_json.h"
#include "formats/results/stored_result.h"
#include "platform/system/file_ledger.h"
#include "platform/system/terminal.h"
#include "platform/text/words.h"
#include "report/text/result_text.h"
#include "runner/run_study.h"

namespace carcsim {
namespace {

void EnterSecrets(const Connection& connection) {
  FileLedger::EnterInput(connection.token_file);
  FileLedger::EnterInput(connection.tls_ca);
  if (const char* authority = std::getenv("CARCSIM_TLS_CA")) FileLedger::EnterInput(authority);
}

Completeness CompletenessOf(const AnyResult& result) {
  return TotalsOf(result).IsWhole() ? Completeness::kWhole : Completeness::kPartial;
}

}  // namespace

void ResultOutput::Declare(Flags& flags) {
  flags.Section("Output");
  DeclareFormat(flags, format_);
  flags.Text("--out", "FILE", "Saves the result as JSON", path_);
  page_.Declare(flags);
}

void ResultOutput::DeclareRows(Flags& flags) {
  flags.Section("Output");
  flags.Text("--rows", "FILE.csv", "Writes a row for each game and seat; - for standard output", rows_path_);
}

void ResultOutput::DeclareTop(Flags& flags) {
  flags.Integer("--top", "N", "How many moves the text shows (10)", top_moves_, {1, 10'000});
}

void ResultOutput::Prepare(const RunOptions& options) {
  FileLedger::EnterOutput("--checkpoint", options.checkpoint_file);
  if (options.coordinator) EnterSecrets(*options.coordinator);
  page_.Prepare();
  if (page_.FillsStandardOutput()) prints_ = false;
  if (path_.empty()) return;
  file_.emplace("--out", path_);
  if (Lowercase(path_).ends_with(".csv") || Lowercase(path_).ends_with(".html")) {
    Note("--out saves JSON, whatever the file's name; for others there are '--format csv > FILE' and '--html FILE'");
  }
  if (file_->path() == "-") prints_ = false;
}

ExitStatus ResultOutput::Deliver(const AnyResult& result) {
  const Completeness completeness = CompletenessOf(result);
  try {
    if (file_) {
      const std::string json = ResultJson(result);
      file_->Write(json, completeness == Completeness::kPartial && Supersedes(json, file_->path())
                             ? Completeness::kWhole
                             : completeness);
    }
    page_.Write(result, completeness);
  } catch (const std::exception&) {
    if (prints_) Print(ResultJson(result));  // Days of games may be in it, and only this form is whole.
    throw;
  }
  if (prints_)
    Print(format_ == Format::kText   ? ResultText(result, top_moves_)
          : format_ == Format::kJson ? ResultJson(result)
                                     : ResultCsv(result));
  if (const std::string warning = TotalsOf(result).warning; !warning.empty() && format_ != Format::kText)
    Note("warning: " + Printable(warning));
  return completeness == Completeness::kWhole ? ExitStatus::kDone : ExitStatus::kFailed;
}

ExitStatus ResultOutput::RunAndDeliver(const v1::Study& request, RunOptions options, bool detach) {
  if (detach && (!path_.empty() || page_.wanted())) {
    throw InputError("--detach returns before there is a result; give --out or --html to 'carcsim jobs result'");
  }
  if (!rows_path_.empty() && options.coordinator)
    throw InputError("--rows needs the games to be played here; on a cluster, write them by --shard");
  if (!rows_path_.empty() && !options.checkpoint_file.empty())
    throw InputError("--rows cannot go with --checkpoint, which does not play the saved games again");
  if (detach) {
    Print(fmt::format("{}\n", SubmitJob(request.job(), options)));
    return ExitStatus::kDone;
  }
  Prepare(options);
  std::optional<GameRows> rows;
  if (!rows_path_.empty()) {
    if (rows.emplace(rows_path_, request.job()).FillsStandardOutput()) prints_ = false;
    options.on_game = [&rows](uint64_t game, const GameOutcome& outcome) { rows->Add(game, outcome); };
  }
  std::optional<ProgressDisplay> display(options);
  auto [result, failed] = RunStudy(request, options);
  display.reset();
  try {
    if (rows) rows->Finish(CompletenessOf(result));
  } catch (const std::system_error& error) {
    Note(error.what());
    failed = true;
  }
  const ExitStatus status = Deliver(result);
  if (TotalsOf(result).ending == v1::Result::ENDING_PARTIAL)
    NoteEarlyEnd(request.has_review() ? "the review is partial" : "the result is partial");
  return failed ? ExitStatus::kFailed : status;
}

}  // namespace carcsim
