#include "formats/results/game_rows.h"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <charconv>
#include <system_error>

#include "analysis/job.h"
#include "analysis/tally_shards.h"
#include "platform/system/terminal.h"
#include "platform/system/text_table.h"

namespace carcsim {
namespace {

constexpr size_t kRowBlockBytes = 1 << 16;
// A full disk gets so many blocks back, as room for the result.
constexpr size_t kBlocksGivenBack = 4;

template <typename Number>
void AppendCell(std::string& row, Number number) {
  std::array<char, 32> digits;
  row.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr - digits.data());
  row += ',';
}

}  // namespace

GameRows::GameRows(const std::string& path, const v1::Job& job)
    : file_("--rows", path), players_(static_cast<int>(job.rules().players())), games_per_deck_(GamesPerDeck(job)) {
  for (const v1::Bot& bot : job.bots()) bot_cells_.push_back(CsvCell(bot.name()) + ",");
  const RulesConfig rules = RulesOfJob(job.rules());
  unwritten_ = "game,deck,seat,bot,score,win_share";
  for (int number = 0; number < kPointSources; ++number) {
    const auto source = static_cast<PointSource>(number);
    if (!CanOccur(source, rules)) continue;
    sources_.push_back(source);
    unwritten_.append(",").append(Name(source));
  }
  unwritten_ += '\n';
}

void GameRows::Add(uint64_t game, const GameOutcome& outcome) {
  for (int seat = 0; seat < players_; ++seat) {
    AppendCell(unwritten_, game);
    AppendCell(unwritten_, game / games_per_deck_);
    AppendCell(unwritten_, seat);
    unwritten_ += bot_cells_[outcome.seating[seat]];
    AppendCell(unwritten_, outcome.scores[seat]);
    AppendCell(unwritten_, double(outcome.winners >> seat & 1) / std::popcount(outcome.winners));
    for (const PointSource source : sources_) AppendCell(unwritten_, outcome.statistics.points[seat][Index(source)]);
    unwritten_.back() = '\n';
  }
  ++games_;
  if (unwritten_.size() >= kRowBlockBytes) WriteBlock();
}

void GameRows::Finish(Completeness completeness) {
  if (failed_) return;
  WriteBlock();
  file_.Commit(completeness);
}

void GameRows::WriteBlock() {
  try {
    file_.Append(unwritten_);
  } catch (const std::system_error& error) {
    failed_ = true;
    KeepWholeRows(error.code().value() == ENOSPC || error.code().value() == EDQUOT);
    throw;
  }
  written_.push_back({written_.back().bytes + unwritten_.size(), games_});
  if (written_.size() > kBlocksGivenBack + 1) written_.pop_front();
  unwritten_.clear();
}

void GameRows::KeepWholeRows(bool disk_is_full) {
  const Extent kept = disk_is_full ? written_.front() : written_.back();
  if (!file_.Truncate(kept.bytes) || kept.games == 0) return;
  Note(fmt::format("--rows has only the first {} games", WithCommas(kept.games)));
  file_.Commit(Completeness::kPartial);
}

}  // namespace carcsim
