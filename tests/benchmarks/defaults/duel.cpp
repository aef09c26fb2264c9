#include "tests/benchmarks/defaults/duel.h"

#include <algorithm>
#include <cmath>

#include "engine/game/ruleset.h"
#include "engine/play/table.h"

namespace carcsim {
namespace {

constexpr int kTilesInDuel = 1500;  // About.

}  // namespace

RulesConfig RulesToFit(const heuristic::DefaultsRow& row) {
  RulesConfig rules = {.players = row.throng ? 6 : row.crowd ? 4 : 2};
  if (row.many) rules.expansions = kAllExpansions - InfoOf(Part::kBarn).sets;
  if (row.expanded) rules.expansions.Add(Expansion::kRiver);
  for (const Part part : row.parts) rules.expansions.Add(*InfoOf(part).sets.begin());
  for (const Expansion set : row.sets) rules.expansions.Add(set);
  return rules;
}

int Moved(const SettingInfo& weight, int value, double steps) {
  return std::clamp(value + static_cast<int>(std::lround(steps * weight.step)), weight.lowest, weight.highest);
}

BotSpec BotWith(std::span<const int> settings) {
  BotSpec bot;
  for (size_t term = 0; const SettingInfo& setting : SettingsOf(BotKind::kHeuristic)) {
    bot.settings[std::string(setting.name)] = settings[term++];
  }
  return bot;
}

std::vector<double> Leads(const RulesConfig& rules, std::span<const int> one, std::span<const int> other,
                          uint64_t seed) {
  Match match = {.rules = rules, .seed = seed};
  for (int seat = 0; seat < rules.players; ++seat) match.bots.push_back(BotWith(seat % 2 == 0 ? one : other));
  const std::array<int, 2> seats = {(rules.players + 1) / 2, -(rules.players / 2)};
  Table table(match);
  const int decks = std::max(kTilesInDuel / table.rules().TileCount() / rules.players, 1);
  std::vector<double> leads(static_cast<size_t>(decks) * rules.players);
  for (size_t game = 0; game < leads.size(); ++game) {
    const GameOutcome& outcome = table.Play(game);
    for (int seat = 0; seat < rules.players; ++seat)
      leads[game] += 1.0 * outcome.scores[seat] / seats[outcome.seating[seat] % 2];
  }
  return leads;
}

}  // namespace carcsim
