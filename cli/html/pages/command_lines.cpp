#include "cli/html/pages/command_lines.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "analysis/comparison.h"
#include "analysis/job.h"
#include "analysis/tally_shards.h"
#include "cli/flags/study_flags.h"
#include "cli/html/pages/figures.h"
#include "cli/studies/compare_result.h"
#include "cli/studies/sweep_result.h"
#include "engine/rules/expansion_list.h"
#include "platform/json/message_json.h"
#include "report/text/job_text.h"

namespace carcsim {
namespace {

using Bots = std::vector<v1::Bot>;

Bots BotsOfJson(const Json& array) {
  Bots bots;
  for (const Json& bot : array) ReadMessage(bot, bots.emplace_back());
  return bots;
}

std::string BotWord(const v1::Bot& bot) {
  std::string text = bot.program().empty() ? bot.kind() : "exec:" + bot.program();
  for (const auto& [name, value] : std::map(bot.settings().begin(), bot.settings().end())) {
    text += fmt::format(":{}={}", name, value);
  }
  return text;
}

std::string BotListWord(const Bots& bots) {
  std::vector<std::string> words(bots.size());
  std::ranges::transform(bots, words.begin(), BotWord);
  return ShellWord(fmt::to_string(fmt::join(words, ",")));
}

// A result names users' programs, but never holds a command to run.
std::string ProgramArguments(const auto& bots) {
  std::set<std::string> programs;
  for (const v1::Bot& bot : bots) programs.insert(bot.program());
  programs.erase("");
  std::string text;
  for (const std::string& program : programs) text += " --allow-bot " + ShellWord(program + "=COMMAND");
  return text;
}

std::string FieldArgument(const v1::Job& job) {
  return job.bots_size() > 2 ? " --field " + ShellWord(BotWord(job.bots(2))) : "";
}

std::string TableArguments(const v1::Job& job) {
  return fmt::format("{} --seed {}", RulesArguments(MatchOfJob(job).rules), job.seed());
}

std::string PlayArguments(const v1::Job& job) {
  return JobArguments(job) + (job.start().empty() ? "" : fmt::format(" --from {}", kPositionFile)) +
         ProgramArguments(job.bots());
}

bool IsUnlimited(const v1::Job& job) { return job.games() + kMaxPlayers > kMaxGames; }

std::string SizeArgument(const v1::Job& job) {
  if (!job.has_stopping()) return fmt::format(" --games {}", job.games());
  return IsUnlimited(job) ? "" : fmt::format(" --max-games {}", job.games());
}

// Only what differs from the defaults.
std::string TestArguments(const v1::SequentialTest& test) {
  const v1::SequentialTest usual = TestFlags().Test();
  const bool by_wins = test.measure() == usual.measure();
  std::string text = by_wins ? "" : fmt::format(" --by {}", kTestMeasureNames[test.measure()]);
  if (!by_wins || test.smallest_difference() != usual.smallest_difference()) {
    text += fmt::format(" --smallest-difference {}", test.smallest_difference());
  }
  if (test.alpha() != usual.alpha()) text += fmt::format(" --alpha {}", test.alpha());
  if (test.beta() != usual.beta()) text += fmt::format(" --beta {}", test.beta());
  return text;
}

std::vector<v1::Job> JobsOfStudy(const Json& result) {
  std::vector<v1::Job> jobs = {CheckedJob(result.at("results").at(0))};
  for (size_t i = 1; i < result.at("results").size(); ++i) jobs.push_back(CheckedJob(result.at("results").at(i)));
  return jobs;
}

// A study that was sized by a trial leaves the first decks to that.
std::string StudySizeArguments(const Json& result, std::span<const v1::Job> jobs) {
  uint64_t games = 0;
  for (const v1::Job& job : jobs) games += job.games();
  if (jobs.front().first_deck() == 0) return fmt::format(" --games {}", games);
  const Json &error = result.at("job").at("until_error"), &limit = result.at("job").at("max_games");
  return (error.is_null() ? "" : fmt::format(" --until-error {}", error.get<double>())) +
         (limit.is_null() ? "" : fmt::format(" --max-games {}", limit.get<uint64_t>()));
}

// The rules from which varying the plan's keys gives each row's.
std::string SweptRulesArguments(const SweepPlan& plan, std::span<const v1::Job> jobs) {
  const auto key_at = [&](std::string_view key) -> size_t {
    return std::ranges::find(plan.keys, key) - plan.keys.begin();
  };
  RulesConfig common = MatchOfJob(jobs.front()).rules;
  ExpansionSet asked, played;
  std::map<std::string, std::string> options;
  for (size_t row = 0; row < std::min(jobs.size(), plan.rows.size()); ++row) {
    const RulesConfig rules = MatchOfJob(jobs[row]).rules;
    played = played | rules.expansions;
    if (const size_t key = key_at("expansions"); key < plan.keys.size()) {
      asked = asked | ParseStoredExpansionList({&plan.rows[row][key], 1}).sets();
    }
    for (const auto& [key, value] : rules.ChangedOptions()) {
      if (key_at(key) == plan.keys.size()) options[key] = value;
    }
  }
  RulesConfig plain{.players = common.players,
                    .expansions = asked.Empty() ? played : kAllExpansions - (asked - played) - common.tiles_only,
                    .tiles_only = common.tiles_only};
  plain.UsePreset(common.preset);
  std::string text = RulesArguments(plain);
  for (const std::string& key : plan.keys) {
    const size_t flag = text.find("--" + key + " ");
    if (flag == std::string::npos || key == "without") continue;
    text.erase(flag, std::min(text.find("--", flag + 2), text.size()) - flag);
  }
  for (const auto& [key, value] : options) text += fmt::format(" --option {}={}", key, value);
  return text.erase(text.find_last_not_of(' ') + 1);
}

}  // namespace

std::string PlayoutArguments(const v1::Job& job) {
  return fmt::format(" --bots {} --seed {}{}", BotListWord({job.bots().begin(), job.bots().end()}), job.seed(),
                     ProgramArguments(job.bots()));
}

std::string RunCommandLine(const v1::Job& job) {
  const std::string stop =
      job.has_stopping() ? fmt::format(" --until-error {}", job.stopping().until_error().error()) : "";
  return fmt::format("carcsim run{}{} {}", stop, SizeArgument(job), PlayArguments(job));
}

std::string GameCommandLine(const v1::Job& job, uint64_t game) {
  return fmt::format("carcsim game {} --index {}", PlayArguments(job), game);
}

std::string CompareCommandLine(const v1::Job& job) {
  return fmt::format("carcsim compare {} {}{} {}{}{}{}", ShellWord(BotWord(job.bots(0))),
                     ShellWord(BotWord(job.bots(1))), FieldArgument(job), TableArguments(job),
                     TestArguments(*TestOfJob(job)), SizeArgument(job), ProgramArguments(job.bots()));
}

std::string TournamentCommandLine(const Json& result) {
  const std::vector<v1::Job> jobs = JobsOfStudy(result);
  Bots bots = BotsOfJson(result.at("job").at("bots"));
  const std::string entrants = BotListWord(bots);
  bots.push_back(*jobs.front().bots().rbegin());
  return fmt::format("carcsim tournament --bots {}{} {}{}{}", entrants, FieldArgument(jobs.front()),
                     TableArguments(jobs.front()), StudySizeArguments(result, jobs), ProgramArguments(bots));
}

std::string SweepCommandLine(const Json& result) {
  const SweepPlan plan = SweepPlan::FromJson(result.at("job"));
  const std::vector<v1::Job> jobs = JobsOfStudy(result);
  std::string text = "carcsim sweep";
  Bots bots(jobs.front().bots().begin(), jobs.front().bots().end());
  for (size_t key = 0; key < plan.keys.size(); ++key) {
    std::vector<std::string> values;
    for (const std::vector<std::string>& row : plan.rows) {
      if (std::ranges::count(values, row[key]) == 0) values.push_back(row[key]);
    }
    text += " --vary " + ShellWord(fmt::format("{}={}", plan.keys[key], fmt::join(values, ",")));
    bots.front().mutable_settings()->erase(plan.keys[key]);
  }
  // A second bot fills all the other seats, however many they are.
  const auto is_second = [&](const v1::Bot& bot) { return BotWord(bot) == BotWord(bots[1]); };
  if (bots.size() > 2 && std::all_of(bots.begin() + 1, bots.end(), is_second)) bots.resize(2);
  text += " --measure " + TextAt(result.at("job"), "measure");
  if (const std::string rules = SweptRulesArguments(plan, jobs); !rules.empty()) text += " " + rules;
  const bool fixed = std::ranges::any_of(jobs, &v1::Job::fixed_seats);
  return fmt::format("{} --bots {}{} --seed {}{}{}", text, BotListWord(bots), fixed ? " --fixed-seats" : "",
                     jobs.front().seed(), StudySizeArguments(result, jobs), ProgramArguments(bots));
}

v1::Job TableOfTuning(const Json& result) {
  const Json& plan = result.at("job");
  v1::Job table;
  ReadMessage({{"rules", plan.at("rules")}, {"bots", Json::array({plan.at("bot")})}, {"seed", plan.at("seed")}}, table);
  return table;
}

std::string TuneCommandLine(const Json& result) {
  const Json& plan = result.at("job");
  const v1::Job table = TableOfTuning(result);
  std::vector<std::string> weights;
  for (const Json& weight : plan.at("weights")) {
    weights.push_back(fmt::format("{}={}..{}:{}", TextAt(weight, "name"), weight.at("lowest").get<int>(),
                                  weight.at("highest").get<int>(), weight.at("nudge").get<double>()));
  }
  std::string text = fmt::format("carcsim tune {} --weights {} {}", ShellWord(BotWord(table.bots(0))),
                                 ShellWord(fmt::to_string(fmt::join(weights, ","))), TableArguments(table));
  Bots bots = BotsOfJson(plan.at("against"));
  if (!bots.empty()) text += " --against " + BotListWord(bots);
  if (!plan.at("field").is_null()) {
    ReadMessage(plan.at("field"), bots.emplace_back());
    text += " --field " + ShellWord(BotWord(bots.back()));
  }
  bots.push_back(table.bots(0));
  text += ProgramArguments(bots);
  if (!plan.at("rate").is_null()) text += fmt::format(" --rate {}", plan.at("rate").get<double>());
  const uint64_t games = plan.at("games");
  if (result.at("comparison").is_null())
    return fmt::format("{} --by {} --games {}", text, ShellWord(TextAt(plan, "by")), games);

  // The final comparison has no limit if the tuning had its usual size, else that of --games, or what --max-games left.
  const v1::Job last = ComparedJob(result.at("comparison"));
  text += TestArguments(*TestOfJob(last));
  if (IsUnlimited(last)) return text;
  text += fmt::format(" --games {}", games);
  const bool as_many = last.games() >= games && last.games() - games < static_cast<uint64_t>(GamesPerDeck(last));
  return as_many ? text : fmt::format("{} --max-games {}", text, result.at("games").get<uint64_t>() + last.games());
}

}  // namespace carcsim
