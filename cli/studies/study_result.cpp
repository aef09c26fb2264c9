#include "cli/studies/study_result.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "analysis/summary.h"
#include "analysis/tally.h"
#include "analysis/tally_shards.h"
#include "formats/results/result_json.h"
#include "platform/system/progress_bar.h"
#include "platform/system/terminal.h"
#include "platform/system/text_table.h"

namespace carcsim {

StudyTotals::StudyTotals(std::span<const v1::Result> results) {
  for (const v1::Result& result : results) {
    games += result.tally().games();
    digest = ChainDigest(digest, result.digest());
    engine_signature = result.engine_signature();
    if (!result.warning().empty()) warning = result.warning();
    tainted |= result.tainted();
    const bool whole = result.ending() == v1::Result::ENDING_COMPLETE || result.ending() == v1::Result::ENDING_STOPPED;
    if (!whole && ending != v1::Result::ENDING_PARTIAL) ending = result.ending();
    shard_count = std::max(shard_count, result.shard_count());
    cpu_seconds += result.cpu_seconds();
  }
}

Json StudyTotals::Header(std::string_view kind, const Json& plan) const {
  return {{"format_version", kResultFormatVersion},
          {"kind", kind},
          {"job", plan},
          {"engine_signature", engine_signature},
          {"ending", EndingName(ending)},
          {"partial", ending == v1::Result::ENDING_PARTIAL},
          {"warning", warning},
          {"games", games},
          {"digest", digest},
          {"timing", {{"cpu_seconds", cpu_seconds}, {"wall_seconds", wall_seconds}}}};
}

std::string StudyTotals::Heading(std::string_view subject, const std::string& rules) const {
  std::string text =
      fmt::format("{}, {} games: {}\n", Styled(Printable(subject), Style::kBold), WithCommas(games), rules);
  if (!warning.empty()) text += Styled("Warning: " + Printable(warning), Style::kRed) + "\n";
  if (ending == v1::Result::ENDING_PARTIAL) text += Styled("This result is partial.", Style::kYellow) + "\n";
  if (ending == v1::Result::ENDING_SHARD)
    text += fmt::format("One of {} shards; 'carcsim merge' adds them up.\n", shard_count);
  return text;
}

std::string StudyTotals::Footer() const {
  return fmt::format("digest {}  ({}, {} of CPU)\n", digest, DurationText(wall_seconds), DurationText(cpu_seconds));
}

ExitStatus StudyTotals::Status() const {
  return ending == v1::Result::ENDING_PARTIAL || tainted ? ExitStatus::kFailed : ExitStatus::kDone;
}

void StudyLimits::AddTo(Json& plan) const {
  plan["until_error"] = until_error ? Json(*until_error) : Json();
  plan["max_games"] = max_games ? Json(*max_games) : Json();
}

std::string ChainDigest(const std::string& earlier, const std::string& next) {
  return earlier.empty() ? next : TextDigest(earlier + next);
}

Json ResultsJson(std::span<const v1::Result> results) {
  Json array = Json::array();
  for (const v1::Result& result : results) array.push_back(ResultJson(result));
  return array;
}

void ShareDecks(std::span<v1::Job> jobs, DeckRange decks) {
  for (v1::Job& job : jobs) {
    job.set_first_deck(decks.begin);
    job.set_games(decks.size() * GamesPerDeck(job));
  }
}

uint64_t DecksForError(uint64_t trial_decks, double reach, double error) {
  return std::clamp<double>(std::ceil(trial_decks * std::pow(reach / error, 2)), trial_decks, kMaxGames);
}

std::string SignedText(const std::string& estimate_text) {
  return estimate_text.starts_with('-') ? estimate_text : "+" + estimate_text;
}

std::string EloText(const Estimate& elo) {
  return fmt::format("{:+.1f} ({:+.1f} to {:+.1f})", elo.value, elo.interval->low, elo.interval->high);
}

void AddCsvHeadings(const std::string& name, std::vector<std::string>& headings) {
  headings.insert(headings.end(), {name, name + "_low", name + "_high"});
}

void AddCsvCells(const Estimate& estimate, std::vector<std::string>& cells) {
  cells.push_back(fmt::format("{}", estimate.value));
  cells.push_back(estimate.interval ? fmt::format("{}", estimate.interval->low) : "");
  cells.push_back(estimate.interval ? fmt::format("{}", estimate.interval->high) : "");
}

}  // namespace carcsim
