#include "worker/program_trial.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "engine/text/names.h"

namespace carcsim {
namespace {

constexpr int kGamesPlayedTwice = 4;
// With many threads all four would be first games, and say little about a bot that remembers earlier ones.
constexpr int kMaxFirstGames = 2;

struct TrialCount {
  int games = 0, first_games = 0;
};

// Every thread starts programs, and a study does so for thousands of jobs, so they all share the count.
struct TrialCounts {
  std::mutex mutex;
  std::map<std::string, TrialCount> by_key;
};

TrialCounts& AllTrialCounts() {
  static TrialCounts counts;
  return counts;
}

}  // namespace

ProgramTrial::ProgramTrial(ReadyJob job, AllowedPrograms allowed, IsUnwanted unwanted)
    : job_(std::move(job)), allowed_(std::move(allowed)), unwanted_(std::move(unwanted)) {
  std::set<std::string> programs, names;
  for (const v1::Bot& bot : job_.message().bots()) {
    if (bot.kind() != Name(BotKind::kExternal)) continue;
    programs.insert(allowed_.at(bot.program()) + "\n" + bot.program_version());
    names.insert(Quote(bot.name()));
  }
  v1::Job rules_alone;
  *rules_alone.mutable_rules() = job_.message().rules();
  key_ = fmt::format("{}\n{}", fmt::join(programs, "\n"), JobIdentity(rules_alone));
  names_ = fmt::format("{}", fmt::join(names, " or "));
}

ProgramTrial::~ProgramTrial() {
  const std::scoped_lock lock(AllTrialCounts().mutex);
  for (const ChosenGame& chosen : chosen_) {
    TrialCount& count = AllTrialCounts().by_key[key_];
    --count.games;
    count.first_games -= chosen.first;
  }
}

void ProgramTrial::Note(uint64_t game, uint64_t move_hash) {
  const bool first = !std::exchange(has_played_, true);
  const std::scoped_lock lock(AllTrialCounts().mutex);
  TrialCount& count = AllTrialCounts().by_key[key_];
  if (count.games == kGamesPlayedTwice || (first && count.first_games == kMaxFirstGames)) return;
  ++count.games;
  count.first_games += first;
  chosen_.push_back({game, move_hash, first});
}

void ProgramTrial::Repeat() {
  if (chosen_.empty()) return;
  // Backwards, so that each has another history. A first game by itself would have the same, until it is played again.
  std::vector<ChosenGame> games(chosen_.rbegin(), chosen_.rend());
  if (games.front().first) games.push_back(games.front());
  const std::unique_ptr<Programs> programs = StartPrograms(job_.message(), allowed_, unwanted_);
  Table table(job_.match(), programs.get());
  for (const ChosenGame& chosen : games) {
    if (table.Play(chosen.game).move_hash == chosen.move_hash) continue;
    throw UnrepeatableBot(
        fmt::format("the bot {} played game {} differently the second time; its answers must depend only on the "
                    "game's seed and moves, not on a clock, other chance or earlier games",
                    names_, chosen.game));
  }
  cpu_seconds_ += programs->CpuSeconds();
  chosen_.clear();
}

}  // namespace carcsim
