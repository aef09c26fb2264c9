#include "engine/rules/rules_config.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "engine/text/input_error.h"
#include "engine/text/names.h"

namespace carcsim {
namespace {

constexpr std::array<std::string_view, 2> kPresetNames = {"classic", "jcloisterzone"};

// The two-valued options in the order of Variant, then the numbers.
constexpr auto kOptions = std::to_array<OptionInfo>({
    {"turn-order", {"source", "jcz"}, "TURN-1", "when the wind rose, bridges, escapes and bazaars come in a turn"},
    {"tower-pieces", {"shared", "boxed"}, "TOWER-1", "30 pieces shared out, or as many as the box says"},
    {"volcano-action", {"uses", "free"}, "DRAGON-1", "whether a volcano uses up the action"},
    {"dragon-carcassonne", {"barred", "outer"}, "DRAGON-3", "whether the dragon enters Carcassonne's outer cells"},
    {"phantom-after", {"follower", "any"}, "PHANTOM-2", "which actions the phantom may follow"},
    {"pig-with-herd", {"no", "yes"}, "TRADE-2", "whether the pig may go on a field with a herd"},
    {"siege-pig", {"8", "7"}, "SIEGE-2", "what a besieged city gives a field with a pig"},
    {"flier-occupied", {"no", "yes"}, "FLIER-2", "whether a flier lands on an occupied feature"},
    {"festival-returns", {"follower", "figure"}, "FEST-1", "what a festival may take back"},
    {"auctioneer", {"stays", "rotates"}, "BAZAAR-3", "who auctions after a sale"},
    {"king-castles", {"yes", "no"}, "KING-2", "whether the king counts castles"},
    {"mage-witch-meet", {"remove", "move"}, "MAGE-2", "what happens when mage and witch are joined"},
    {"count-final", {"occupied", "any"}, "COUNT-5", "where followers from Carcassonne may go at the end"},
    {"count-barn", {"1", "3"}, "COUNT-4", "the rate for followers sent to a new barn's field"},
    {"river-turns", {"no-u-turn", "look-ahead"}, "RIVER-2", "how the river may bend"},
    {"fairy-final", {"no", "yes"}, "DRAGON-6", "whether the fairy pays in final scoring"},
    {"castle-trigger", {"scored", "any"}, "CASTLE-2", "whether a feature needs an owner to pay a castle"},
    {"wagon-move", {"linked", "nearby"}, "WAGON-2", "where a wagon may drive"},
    {"count-final-from", {"any", "market"}, "COUNT-5", "which districts empty at the end"},
    {"ties", {"shared", "starter-loses"}, "BASE-10", "who wins a tied game"},
    {"tiny-city", {"4", "2"}, "BASE-8", "what a completed two-tile city scores"},
    {"farmers", {"on", "off"}, "BASE-13", "whether followers go on fields"},
    {"building-values", {"1/1/1", "1/2/3"}, "HOUSE-2", "what shed, house and tower add"},
    {"bid-cap", {}, "BAZAAR-2", "the highest bid that a bot is offered, 0 to 100"},
    {"catapult-scatter", {}, "CAT-2", "how far a throw strays, 0 to 5 cells; by seat as 2/1/0"},
    {"catapult-knock", {}, "CAT-2", "the chance of knocking out a figure, 0 to 1; by seat as 0.75/0.5"},
    {"catapult-catch", {}, "CAT-2", "the chance of a catch, 0 to 1; by seat as 0.5/0.9"},
});
constexpr size_t kBidCapOption = kVariants;
constexpr int kHighestBidCap = 100;

struct SkillOption {
  int CatapultSkill::* field;
  int scale, most;
};
constexpr std::array<SkillOption, 3> kSkillOptions = {
    {{&CatapultSkill::scatter, 1, 5}, {&CatapultSkill::knock, 1000, 1}, {&CatapultSkill::catches, 1000, 1}}};

size_t FindOption(std::string_view key) {
  std::array<std::string_view, kOptions.size()> keys;
  std::ranges::transform(kOptions, keys.begin(), &OptionInfo::key);
  return RequireName("option", key, keys);
}

// The number times `scale`, which must come out whole.
int ParseScaled(std::string_view key, std::string_view text, int scale, int most) {
  double number = -1;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool whole = std::abs(number * scale - std::round(number * scale)) < 1e-6;
  if (error != std::errc() || end != text.data() + text.size() || !(number >= 0 && number <= most) || !whole) {
    throw InputError(
        fmt::format("option {} takes 0 to {} in steps of {}, not {}", key, most, 1.0 / scale, Quote(text)));
  }
  return static_cast<int>(std::lround(number * scale));
}

// Seats beyond the list take its last value.
void SetSkill(PerSeat<CatapultSkill>& skills, size_t option, std::string_view list) {
  const auto [field, scale, most] = kSkillOptions[option - kBidCapOption - 1];
  if (std::ranges::count(list, '/') >= kMaxPlayers) {
    throw InputError(fmt::format("option {} has more values than seats: {}", kOptions[option].key, Quote(list)));
  }
  for (CatapultSkill& skill : skills) {
    const size_t slash = list.find('/');
    skill.*field = ParseScaled(kOptions[option].key, list.substr(0, slash), scale, most);
    if (slash != std::string_view::npos) list.remove_prefix(slash + 1);
  }
}

}  // namespace

void RulesConfig::UsePreset(Preset chosen) {
  preset = chosen;
  const uint32_t up_to_castle_trigger = (2U << Index(Variant::kCastleTriggerAny)) - 1;
  variants = VariantSet::FromBits(chosen == Preset::kJCloisterZone ? up_to_castle_trigger : 0);
}

void RulesConfig::SetOption(std::string_view key, std::string_view value) {
  const size_t option = FindOption(key);
  const OptionInfo& info = kOptions[option];
  if (option == kBidCapOption) {
    bid_cap = ParseScaled(info.key, value, 1, kHighestBidCap);
  } else if (option > kBidCapOption) {
    SetSkill(catapult, option, value);
  } else if (const auto chosen = FindName(value, info.values)) {
    variants.Set(static_cast<Variant>(option), *chosen == 1);
  } else {
    throw InputError(
        fmt::format("option {} is '{}' or '{}', not {}", info.key, info.values[0], info.values[1], Quote(value)));
  }
}

std::string RulesConfig::OptionValue(std::string_view key) const {
  const size_t option = FindOption(key);
  if (option < kBidCapOption) return std::string(kOptions[option].values[variants.Has(static_cast<Variant>(option))]);
  if (option == kBidCapOption) return std::to_string(bid_cap);
  const SkillOption& skill = kSkillOptions[option - kBidCapOption - 1];
  std::vector<double> values;
  values.reserve(kMaxPlayers);
  for (const CatapultSkill& seat : catapult) values.push_back(double(seat.*skill.field) / skill.scale);
  while (values.size() > 1 && values.back() == values[values.size() - 2]) values.pop_back();
  return fmt::format("{}", fmt::join(values, "/"));
}

std::vector<RulesConfig::OptionSetting> RulesConfig::ChangedOptions() const {
  RulesConfig plain;
  plain.UsePreset(preset);
  std::vector<OptionSetting> changed;
  for (const OptionInfo& option : kOptions) {
    std::string value = OptionValue(option.key);
    if (value != plain.OptionValue(option.key)) changed.push_back({std::string(option.key), std::move(value)});
  }
  return changed;
}

void RulesConfig::Validate(int fewest_players) const {
  if (players < fewest_players || players > kMaxPlayers) {
    throw InputError(fmt::format("a game has {} to {} players, not '{}'", fewest_players, kMaxPlayers, players));
  }
  if (!expansions.Has(Expansion::kBase)) throw InputError("every game needs the base set");
  for (const Expansion both : expansions& tiles_only) {
    throw InputError(fmt::format("'{}' cannot be played both with its rules and as tiles only", Name(both)));
  }
}

std::string_view Name(Preset preset) { return kPresetNames[Index(preset)]; }
Preset ParsePreset(std::string_view name) { return static_cast<Preset>(RequireName("rule set", name, kPresetNames)); }
std::span<const OptionInfo> AllOptions() { return kOptions; }

}  // namespace carcsim
