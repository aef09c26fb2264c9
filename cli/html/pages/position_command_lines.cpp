#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "analysis/job.h"
#include "cli/html/pages/command_lines.h"
#include "cli/html/pages/figures.h"
#include "platform/json/message_json.h"
#include "report/text/job_text.h"

namespace carcsim {
namespace {

// `flag`, with what was asked for under that key; nothing if that is null.
std::string AskedArgument(const Json& asked, const std::string& key, std::string_view flag) {
  const Json& value = asked.at(key);
  return value.is_null()
             ? ""
             : fmt::format(" {} {}", flag, ShellWord(value.is_string() ? value.get<std::string>() : value.dump()));
}

// The tiles that the question is about by name, and the others by number.
std::string PileArguments(const Json& answer) {
  std::map<std::string, int> counts;
  for (const Json& tiles : answer.at("question") == "first" ? answer.at("needs") : Json::array({answer.at("tiles")})) {
    for (const Json& tile : tiles) counts[TextAt(tile, "id")] = tile.at("count");
  }
  int64_t others = answer.at("tiles_left").get<int>();
  std::vector<std::string> items;
  for (const auto& [id, count] : counts) {
    items.push_back(fmt::format("{} {}", count, id));
    others -= count;
  }
  if (others > 0 || items.empty()) items.push_back(fmt::format("{} other", others));
  return fmt::format("{} --left {}{}", RulesArguments(RulesOfPile(answer)),
                     ShellWord(fmt::to_string(fmt::join(items, ", "))), AskedArgument(answer, "next_draw", "--next"));
}

}  // namespace

std::string OddsCommandLine(const Json& answer) {
  std::string text = fmt::format("carcsim odds {}", kPositionFile);
  if (answer.at("method") != "simulated") return text;
  const v1::Job job = CheckedJob(answer);
  return fmt::format("{} --simulate --games {}{}", text, job.games(), PlayoutArguments(job));
}

RulesConfig RulesOfPile(const Json& answer) {
  v1::Job job;
  ReadMessage(answer.at("rules"), *job.mutable_rules());
  job.add_bots()->set_kind("random");
  return MatchOfJob(job).rules;
}

std::string DrawsCommandLine(const Json& answer) {
  const Json& asked = answer.at("asked");
  std::string text = "carcsim odds " + (answer.contains("position") ? kPositionFile : PileArguments(answer));
  if (answer.at("question") == "count") {
    text += AskedArgument(asked, "tiles", "--tiles") + AskedArgument(answer, "at_least", "--at-least") +
            AskedArgument(answer, "at_most", "--at-most");
  }
  for (const Json& need : asked.at("needs"))
    text += " --needs " + ShellWord(need.at(0).get<std::string>() + "=" + need.at(1).get<std::string>());
  return text + AskedArgument(asked, "within", "--within");
}

std::string AdviceCommandLine(const Json& answer) {
  std::string text = fmt::format("carcsim advise {}", kPositionFile);
  const Json& moves = answer.at("moves");
  if (answer.at("kind") == "review") {
    const auto is_first_player = [&](const Json& move) { return move.at("player") == moves.at(0).at("player"); };
    text += " --review" + (!moves.empty() && std::ranges::all_of(moves, is_first_player)
                               ? AskedArgument(moves.at(0), "player", "--player")
                               : "");
  } else if (std::ranges::any_of(moves, [](const Json& move) { return move.at("played") == true; })) {
    text += AskedArgument(answer, "turn", "--turn");  // The file goes on with the move that was played.
  }
  if (answer.at("job").is_null()) return text;
  v1::Job job;
  ReadMessage(answer.at("job"), job);
  return text + AskedArgument(answer.at("asked"), "moves", "--moves") +
         AskedArgument(answer.at("asked"), "games", "--games") + PlayoutArguments(job);
}

}  // namespace carcsim
