#include "report/text/setting_text.h"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "analysis/job.h"
#include "analysis/odds/recorded_move.h"
#include "engine/records/notation.h"
#include "platform/system/text_table.h"

namespace carcsim {
namespace {

std::string SetNames(ExpansionSet sets, std::string_view separator) {
  std::vector<std::string_view> names;
  for (const Expansion expansion : sets) names.push_back(Name(expansion));
  return fmt::to_string(fmt::join(names, separator));
}

ExpansionSet SetsLeftOut(const RulesConfig& rules) { return kAllExpansions - rules.expansions - rules.tiles_only; }

bool HasMostSets(const RulesConfig& rules) { return rules.expansions.Count() > SetsLeftOut(rules).Count() + 1; }

}  // namespace

std::string RulesText(const RulesConfig& rules) {
  std::string text = fmt::format("{} player{}, ", rules.players, rules.players == 1 ? "" : "s");
  if (!HasMostSets(rules)) {
    text += rules.expansions == kBaseOnly ? "base game" : SetNames(rules.expansions, " + ");
  } else {
    text += "all expansions";
    if (!SetsLeftOut(rules).Empty()) text += " without " + SetNames(SetsLeftOut(rules), " + ");
  }
  if (!rules.tiles_only.Empty()) text += ", only the tiles of " + SetNames(rules.tiles_only, " + ");
  text += fmt::format(", {} rules", Name(rules.preset));
  std::string_view lead = " with";
  for (const auto& [key, value] : rules.ChangedOptions())
    text += fmt::format("{} {}={}", std::exchange(lead, ""), key, value);
  return text;
}

std::string ShellWord(std::string_view word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) || std::string_view("-_.,:/=+@%").find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  return "'" + absl::StrReplaceAll(std::string(word), {{"'", R"('\'')"}}) + "'";
}

std::string RulesArguments(const RulesConfig& rules) {
  const bool most = HasMostSets(rules);
  std::string text =
      fmt::format("--players {} --expansions {}", rules.players, most ? "all" : SetNames(rules.expansions, ","));
  if (most && !SetsLeftOut(rules).Empty()) text += " --without " + SetNames(SetsLeftOut(rules), ",");
  if (!rules.tiles_only.Empty()) text += " --tiles-only " + SetNames(rules.tiles_only, ",");
  if (rules.preset != Preset::kClassic) text += fmt::format(" --rules {}", Name(rules.preset));
  for (const auto& [key, value] : rules.ChangedOptions()) text += fmt::format(" --option {}={}", key, value);
  return text;
}

std::string CountedText(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", WithCommas(count), noun, count == 1 ? "" : "s");
}

std::string TileText(const TileType& tile) {
  return tile.letter == 0 ? std::string(tile.id) : fmt::format("{} ({})", tile.id, tile.letter);
}

std::string TieRuleText(const RulesConfig& rules) {
  return rules.variants.Has(Variant::kStarterLosesTies) ? "Ties go to the later seat (starter-loses)."
                                                        : "Ties are shared.";
}

std::string TilesLeftText(const Ruleset& rules, const TilesLeft& left) {
  std::string text = CountedText(left.draws.tiles, "tile") + " left";
  for (const auto [seat, tile] : left.held)
    text += fmt::format("; {} holds {}", PlayerName(seat), TileText(rules[tile]));
  if (!left.draws.order.empty()) text += fmt::format("; {} draws next", PlayerName(left.draws.order.front()));
  return text + ".";
}

std::string PositionText(const State& state) {
  std::vector<std::string> scores;
  for (const Seat seat : state.AllSeats()) scores.push_back(fmt::format("{} {}", PlayerName(seat), state.scores[seat]));
  return fmt::format("After {}: {}\n{}: {}. {}\n", CountedText(TilesPlayed(state), "tile"),
                     TilesLeftText(*state.rules, TilesLeftIn(state)), state.over ? "Final scores" : "Scores",
                     fmt::join(scores, ", "), TieRuleText(state.rules->config()));
}

std::string StartText(const v1::Job& job) { return PositionText(PositionOfRecord(job.start())->state); }

}  // namespace carcsim
