#include "engine/bots/heuristic/defaults.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "engine/text/input_error.h"

namespace carcsim::heuristic {
namespace {

constexpr std::string_view kDefaultsJson =
#include "embedded/defaults.json.inc"
    ;

Term TermNamed(std::string_view name) {
  const auto found = std::ranges::find(SettingsOfSearch(), name, &SettingInfo::name);
  if (found == SettingsOfSearch().end()) throw InputError("there is no setting " + std::string(name));
  return static_cast<Term>(found - SettingsOfSearch().begin());
}

// Some weights in cents stand for points that are yet to be scored. This is in proportion to those.
int PointsBehind(Term term, const PointValues& points) {
  switch (term) {
    case Term::kCityGrowth: return points.city_tile;
    case Term::kCitySpread: return points.city_tile + points.city_tile_unfinished;
    case Term::kRoadGrowth: return points.road_tile;
    case Term::kHand:
    case Term::kTrapped:
    case Term::kFarmer:
      // As a player earns them in the base game.
      return 20 * points.road_tile + 16 * points.city_tile + 4 * points.pennant + 2 * points.monastery +
             5 * points.field_city;
    default: return 1;
  }
}

}  // namespace

DefaultsRow DefaultsRow::Named(const std::string& name) {
  DefaultsRow row = {.name = name};
  std::istringstream words(name);
  for (std::string word; words >> word;) {
    if (word == "expanded") {
      row.expanded = true;
    } else if (word == "crowd") {
      row.crowd = true;
    } else if (word == "throng") {
      row.throng = true;
    } else if (word == "many") {
      row.many = true;
    } else if (word == "few") {
      row.few = true;
    } else if (const std::optional<Part> part = FindPart(word)) {
      row.parts.Add(*part);
    } else if (word != "base") {
      row.sets.Add(ParseExpansion(word));
    }
  }
  return row;
}

int DefaultsRow::ShareUnder(const RulesConfig& rules) const {
  if (!rules.Parts().HasAll(parts) || !rules.Boxes().HasAll(sets)) return 0;
  constexpr int kAddedByAll = (kAllExpansions - kBaseOnly).Count();
  const int added = std::min((rules.Boxes() - kBaseOnly).Count(), kAddedByAll);
  const int beyond_one = kOne * std::max(added - 1, 0) / (kAddedByAll - 1);
  int share = kOne;
  if (expanded && added == 0 && rules.Parts().Empty()) share = 0;
  if (crowd) share = share * std::clamp(rules.players - 2, 0, 2) / 2;
  if (throng) share = share * std::clamp(rules.players - 4, 0, 2) / 2;
  if (many) share = Scale(share, beyond_one);
  if (few) share = Scale(share, kOne - beyond_one);
  return share;
}

const Defaults& Defaults::BuiltIn() {
  static const Defaults kBuiltIn = Parse(kDefaultsJson);
  return kBuiltIn;
}

Defaults Defaults::Parse(std::string_view json) {
  Defaults defaults;
  const auto table = nlohmann::ordered_json::parse(json);
  for (const auto& [name, amounts] : table.items()) {
    DefaultsRow row = DefaultsRow::Named(name);
    for (const auto& [setting, amount] : amounts.items()) row.amounts[TermNamed(setting)] = amount;
    defaults.rows.push_back(row);
  }
  return defaults;
}

std::string Defaults::Json() const {
  nlohmann::ordered_json table;
  for (const DefaultsRow& row : rows) {
    auto& amounts = table[row.name] = nlohmann::ordered_json::object();
    for (const auto& [term, amount] : row.amounts) amounts[std::string(SettingsOfSearch()[Index(term)].name)] = amount;
  }
  return table.dump(2) + "\n";
}

std::array<int, kTerms> Defaults::SumsFor(const RulesConfig& rules) const {
  std::array<int, kTerms> values{};
  for (const DefaultsRow& row : rows) {
    const int share = row.ShareUnder(rules);
    if (share == 0) continue;
    for (const auto& [term, amount] : row.amounts) values[Index(term)] += amount * share / kOne;
  }
  return values;
}

std::array<int, kTerms> Defaults::For(const RulesConfig& rules) const {
  std::array<int, kTerms> values = SumsFor(rules);
  for (int index = 0; index < kTerms; ++index) {
    const auto term = static_cast<Term>(index);
    const SettingInfo& setting = SettingsOfSearch()[index];
    const int scaled = values[index] * PointsBehind(term, rules.points) / PointsBehind(term, {});
    values[index] = std::clamp(scaled, setting.lowest, setting.highest);
  }
  return values;
}

}  // namespace carcsim::heuristic

int carcsim::SettingInfo::DefaultFor(const RulesConfig& rules) const {
  return heuristic::Defaults::BuiltIn().For(rules)[Index(heuristic::TermNamed(name))];
}
