#include "cli/results/delivered_run.h"

#include <optional>
#include <system_error>
#include <utility>

#include "cli/flags/place_flags.h"
#include "formats/results/game_rows.h"
#include "platform/system/interrupt.h"
#include "platform/system/terminal.h"

namespace carcsim {

ExitStatus RunAndDeliver(const v1::Job& job, RunOptions options, const std::string& rows_path, ResultOutput& output) {
  std::optional<GameRows> rows;
  if (!rows_path.empty()) {
    rows.emplace(rows_path, job);
    if (rows->FillsStandardOutput()) output.PrintNothing();
    options.on_game = [&rows](uint64_t game, const GameOutcome& outcome) { rows->Add(game, outcome); };
  }
  auto [result, failed] = RunWithProgress(job, std::move(options));
  try {
    if (rows) rows->Finish(CompletenessOf(result));
  } catch (const std::system_error& error) {
    Note(error.what());
    failed = true;
  }
  const ExitStatus status = output.Deliver(result);
  if (result.ending() == v1::Result::ENDING_PARTIAL) NoteEarlyEnd();
  return failed ? ExitStatus::kFailed : status;
}

}  // namespace carcsim
