#include "formats/imports/jcz_setup.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "engine/board/figure.h"
#include "engine/text/input_error.h"
#include "engine/text/names.h"

namespace carcsim::jcz {
namespace {

struct Box {
  Expansion expansion;
  std::string_view tiles;                  // Empty if it has none.
  std::vector<std::string_view> pieces;    // Elements that are counted.
  std::vector<std::string_view> switches;  // Elements that are true.
};

const std::vector<Box>& Boxes() {
  using enum Expansion;
  static const std::vector<Box> boxes = {
      {kBase, "basic:1"},
      {kRiver, "river/1:1"},
      {kRiver2, "river/2:1", {}, {"pig-herd"}},
      {kInnsCathedrals, "inns-and-cathedrals:1", {"big-follower"}, {"inn", "cathedral"}},
      {kTradersBuilders, "traders-and-builders:1", {"builder", "pig"}, {"traders"}},
      {kPrincessDragon, "princess-and-dragon:1", {"dragon", "fairy"}, {"princess", "portal"}},
      {kTower, "tower:1", {"tower"}},
      {kAbbeyMayor, "abbey-and-mayor:1", {"abbey", "barn", "mayor", "wagon"}},
      {kBridgesCastlesBazaars, "bridges-castles-and-bazaars:1", {"bridge", "castle"}, {"bazaar"}},
      {kCount, "count", {"count"}},
      {kKingRobber, "king-and-robber:1", {}, {"king", "robber"}},
      {kCult, "cult/6", {}, {"shrine"}},
      {kSiege, "siege/cathars", {}, {"siege", "escape"}},
      {kTunnel, "tunnel", {"tunnel"}},
      {kPhantom, "", {"phantom"}},
      {kLittleBuildings, "", {"little-buildings"}},
      {kWindRoses, "wind-roses"},
      {kGoldMines, "goldmines", {}, {"gold"}},
      {kMageWitch, "mage-and-witch:1", {"mage", "witch"}},
      {kFestival, "festival", {}, {"festival"}},
      {kFlier, "flier:1"},
      {kFerries, "ferries", {"ferry"}},
      {kCropCircles, "corn-circles/1"},
  };
  return boxes;
}

// A rule with its default. We play the default and, where a variant is named, `other`: each with the variant on or off.
struct Rule {
  std::string_view key, usual;
  ExpansionSet matters_with;
  std::string_view other;
  std::optional<Variant> variant;
  bool usual_has_variant;
};
constexpr auto kRules = std::to_array<Rule>({
    {"wagon-move", "C2", {Expansion::kAbbeyMayor}, "C1", Variant::kWagonNearby, true},
    {"coc-final-scoring", "market-only", {Expansion::kCount}, "any-district", Variant::kCountFinalMarket, true},
    {"festival-return", "meeple", {Expansion::kFestival}, "follower", Variant::kFestivalReturnsFigure, true},
    {"little-buildings-scoring", "1/1/1", {Expansion::kLittleBuildings}, "3/2/1", Variant::kGradedBuildings, false},
    {"tiny-city-scoring", "4", {Expansion::kBase}, "2", Variant::kTinyCity2, false},
    {"princess-action", "may", {Expansion::kPrincessDragon}},
    {"fairy-placement", "next-follower", {Expansion::kPrincessDragon}},
    {"dragon-move", "before-scoring", {Expansion::kPrincessDragon}},
    {"barn-placement", "not-occupied", {Expansion::kAbbeyMayor}},
    {"bazaar-no-auction", "false", {Expansion::kBridgesCastlesBazaars}},
    {"espace-variant", "any-tile", {Expansion::kSiege}},  // So spelt in saves.
    {"tunnelize-other-expansions", "true", {Expansion::kTunnel}},
    {"more-tunnel-tokens", "3/2", {Expansion::kTunnel}},
    {"count-move", "by-player", {Expansion::kCount}},
    {"king-and-robber-scoring", "default", {Expansion::kKingRobber}},
    {"hill-tiebreaker"},
    {"gq11-pig-herd"},
    {"keep-monasteries"},
    {"labyrinth-variant"},
});

class SetupReader {
 public:
  SetupReader(const JsonPlace& setup, int players) : setup_(setup) {
    rules_.players = players;
    rules_.UsePreset(Preset::kJCloisterZone);
  }

  RulesConfig Read() {
    ReadAddOns();
    if (!setup_["sets"].IsObject()) throw setup_["sets"].Expected("the tile sets");
    sets_ = Chosen("sets");
    elements_ = Chosen("elements");
    if (!sets_.contains("basic:1") && !sets_.contains("basic:2")) lacks_.emplace_back("a game without the base tiles");
    if (elements_.erase("small-follower") == 0) lacks_.emplace_back("a game without small followers");
    rules_.variants.Set(Variant::kNoFarmers, elements_.erase("farmers") == 0);
    // These go with their tiles, whatever the save says; and the herd is on one tile only.
    for (const char* implied : {"river", "corn-circle", "wind-rose", "flier"}) elements_.erase(implied);
    if (!sets_.contains("river/2:1")) elements_.erase("pig-herd");
    for (const Box& box : Boxes()) ReadBox(box);
    for (const std::string& element : elements_) {
      lacks_.push_back("the element " + Quote(element) + (element == "shepherd" ? " (sheep)" : ""));
    }
    for (const std::string& set : sets_) {
      lacks_.push_back(fmt::format("the {}tiles {}", set.ends_with(":2") ? "second-edition " : "", Quote(set)));
    }
    ReadRuleValues();
    if (lacks_.empty()) return rules_;
    lacks_.resize(std::min(lacks_.size(), kMaxLacksNamed));
    throw setup_.Malformed(fmt::format("carcsim cannot play {}", fmt::join(lacks_, "; nor ")));
  }

 private:
  static constexpr size_t kMaxLacksNamed = 20;

  void ReadAddOns() {
    const JsonPlace addons = setup_["addons"];
    std::vector<std::string> names;
    if (addons.IsArray()) {
      for (const JsonPlace& name : addons.Items()) names.push_back(name.Text());
    } else {
      for (const auto& [name, version] : addons.Members()) names.push_back(name);
    }
    for (const std::string& name : names) lacks_.push_back("the add-on " + Quote(name));
  }

  // The names whose count is not 0 or false.
  std::set<std::string> Chosen(std::string_view key) {
    std::set<std::string> chosen;
    for (const auto& [name, value] : setup_[key].Members()) {
      const std::string text = value.ScalarText();
      const int64_t count = text == "true" ? 1 : text == "false" ? 0 : value.Integer({0, 1000});
      if (count == 0) continue;
      chosen.insert(name);
      const int usual = name == "small-follower" ? kSmallFollowers : 1;
      if (count == usual) continue;
      lacks_.push_back(
          fmt::format("{} {} of {} in place of {}", count, count == 1 ? "copy" : "copies", Quote(name), usual));
    }
    return chosen;
  }

  void ReadBox(const Box& box) {
    const bool has_tiles = sets_.erase(std::string(box.tiles)) > 0 && !box.tiles.empty();
    std::vector<std::string_view> present, absent;
    for (const auto& elements : {box.pieces, box.switches}) {
      for (const std::string_view name : elements)
        (elements_.erase(std::string(name)) > 0 ? present : absent).push_back(name);
    }
    if (!has_tiles && present.empty()) return;
    if (!has_tiles && !box.tiles.empty()) {
      lacks_.push_back(fmt::format("'{}' without the tiles '{}'", fmt::join(present, "', '"), box.tiles));
    } else if (absent.empty()) {
      rules_.expansions.Add(box.expansion);
    } else if (present.empty() && box.expansion != Expansion::kCount) {
      rules_.tiles_only.Add(box.expansion);
    } else {
      lacks_.push_back(fmt::format("{} without '{}'", BoxName(box.expansion), fmt::join(absent, "', '")));
    }
  }

  void ReadRuleValues() {
    const JsonPlace values = setup_["rules"];
    for (const auto& [key, value] : values.Members()) {
      if (std::ranges::count(kRules, key, &Rule::key) == 0) lacks_.push_back("the rule " + Quote(key));
    }
    for (const Rule& rule : kRules) {
      if (!rules_.expansions.HasAny(rule.matters_with)) continue;
      const std::string value = values[rule.key].IsNull() ? std::string(rule.usual) : values[rule.key].ScalarText();
      if (rule.variant && (value == rule.usual || value == rule.other)) {
        rules_.variants.Set(*rule.variant, (value == rule.usual) == rule.usual_has_variant);
      } else if (value != rule.usual) {
        lacks_.push_back(fmt::format("the rule '{}' as {}", rule.key, Quote(value)));
      }
    }
  }

  const JsonPlace& setup_;
  RulesConfig rules_;
  std::set<std::string> sets_, elements_;  // Those that are not yet accounted for.
  std::vector<std::string> lacks_;
};

}  // namespace

RulesConfig ReadRules(const JsonPlace& setup, int players) { return SetupReader(setup, players).Read(); }

std::vector<StartTile> ReadLayout(const JsonPlace& setup) {
  constexpr Range<int64_t> kNearOrigin = {-100, 100};
  std::vector<StartTile> layout;
  for (const JsonPlace& tile : setup["start"].Items()) {
    const int degrees = tile["rotation"].Integer({0, 270});
    if (degrees % 90 != 0) throw tile["rotation"].Expected("0, 90, 180 or 270");
    const Cell cell = {int16_t(tile["x"].Integer(kNearOrigin)), int16_t(tile["y"].Integer(kNearOrigin))};
    layout.push_back({tile["tile"].Text(), cell, degrees / 90});
  }
  return layout;
}

RulesConfig NearestRules(const RulesConfig& rules) {
  std::vector<std::string> lacks;
  for (const Expansion expansion : rules.expansions | rules.tiles_only) {
    const auto box = std::ranges::find(Boxes(), expansion, &Box::expansion);
    if (box == Boxes().end()) {
      lacks.emplace_back(Name(expansion));
      continue;
    }
    const bool comes_with_tiles = box->pieces.empty() && box->switches.empty() && expansion != Expansion::kRiver;
    if (rules.tiles_only.Has(expansion) && (comes_with_tiles || expansion == Expansion::kCount)) {
      lacks.push_back(fmt::format("{} as tiles only", Name(expansion)));
    }
  }
  if (!lacks.empty()) throw InputError(fmt::format("JCloisterZone does not have {}", fmt::join(lacks, ", ")));
  RulesConfig nearest = rules;
  nearest.UsePreset(Preset::kJCloisterZone);
  // Its festival for followers only is broken, and the other allows all the same moves.
  for (const Variant kept : {Variant::kWagonNearby, Variant::kCountFinalMarket, Variant::kGradedBuildings,
                             Variant::kTinyCity2, Variant::kNoFarmers}) {
    nearest.variants.Set(kept, rules.variants.Has(kept));
  }
  return nearest;
}

Json SetupJson(const RulesConfig& rules, std::span<const StartTile> layout) {
  Json sets, elements = {{"small-follower", kSmallFollowers}}, values = Json::object(), start;
  if (!rules.variants.Has(Variant::kNoFarmers)) elements["farmers"] = true;
  for (const Box& box : Boxes()) {
    if ((rules.expansions | rules.tiles_only).Has(box.expansion) && !box.tiles.empty())
      sets[std::string(box.tiles)] = 1;
    if (!rules.expansions.Has(box.expansion)) continue;
    for (const std::string_view name : box.pieces) elements[std::string(name)] = 1;
    for (const std::string_view name : box.switches) elements[std::string(name)] = true;
  }
  for (const Rule& rule : kRules) {
    const bool differs = rule.variant && rules.variants.Has(*rule.variant) != rule.usual_has_variant;
    if (differs && rules.expansions.HasAny(rule.matters_with)) values[std::string(rule.key)] = rule.other;
  }
  for (const auto& [id, cell, rotation] : layout) {
    start.push_back({{"tile", id}, {"x", cell.x}, {"y", cell.y}, {"rotation", 90 * rotation}});
  }
  return {{"sets", sets},     {"elements", elements}, {"rules", values},
          {"timer", nullptr}, {"start", start},       {"options", Json::object()}};
}

}  // namespace carcsim::jcz
