// What the results of studies have in common. A study of several jobs stores each job's own result, and derives its
// figures from those.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/intervals.h"
#include "analysis/tally_shards.h"
#include "carcsim/v1/result.pb.h"
#include "cli/flags/command.h"
#include "cli/flags/result_output.h"
#include "platform/json/json.h"

namespace carcsim {

// Several jobs' results taken together.
struct StudyTotals {
  StudyTotals() = default;
  explicit StudyTotals(std::span<const v1::Result> results);

  // The first keys of a result file. `plan` becomes its `job`.
  Json Header(std::string_view kind, const Json& plan) const;
  // "6,000 games", the rules, and a line each for a warning and for a partial result or a shard.
  std::string Heading(std::string_view subject, const std::string& rules) const;
  std::string Footer() const;
  ExitStatus Status() const;

  uint64_t games = 0;
  std::string digest, engine_signature, warning;
  v1::Result::Ending ending = v1::Result::ENDING_COMPLETE;
  bool tainted = false;
  uint32_t shard_count = 0;
  double cpu_seconds = 0;
  double wall_seconds = 0;  // Jobs overlap, so this is not theirs to say: whoever ran them sets it.
};

// What was asked of a study that sizes itself by a trial. Its `job` has them, so that it can be run again.
struct StudyLimits {
  std::optional<double> until_error;
  std::optional<uint64_t> max_games;

  void AddTo(Json& plan) const;
};

struct PresentedStudy {
  Presentation presentation;
  ExitStatus status;
};

// A digest of two digests, in their order.
std::string ChainDigest(const std::string& earlier, const std::string& next);

Json ResultsJson(std::span<const v1::Result> results);

// Has all the jobs play these decks, so that the decks' luck drops out of their differences.
void ShareDecks(std::span<v1::Job> jobs, DeckRange decks);

// The decks that bring an interval down to `error`, when a trial run of `trial_decks` gave `reach`.
uint64_t DecksForError(uint64_t trial_decks, double reach, double error);

// "+1.25 ± 0.40"
std::string SignedText(const std::string& estimate_text);
// "+35 (+12 to +58)"
std::string EloText(const Estimate& elo);

// NAME, NAME_low and NAME_high, and their cells.
void AddCsvHeadings(const std::string& name, std::vector<std::string>& headings);
void AddCsvCells(const Estimate& estimate, std::vector<std::string>& cells);

}  // namespace carcsim
