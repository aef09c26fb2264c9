#include "studies/tuning_weights.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/spsa.h"
#include "engine/text/input_error.h"
#include "engine/text/names.h"
#include "platform/text/numbers.h"
#include "platform/text/words.h"

namespace carcsim {
namespace {

double UsualNudge(const TunedWeight& weight) {
  const double range = static_cast<double>(weight.highest) - weight.lowest;
  return std::max(1.0, std::min(range / 8, std::max(std::abs(weight.start) / 4.0, range / 100)));
}

TunedWeight WeightOfSetting(const SettingInfo& setting, const BotSpec& bot, const RulesConfig& rules) {
  const auto changed = bot.settings.find(std::string(setting.name));
  const int usual = setting.DefaultFor(rules);
  TunedWeight weight{changed == bot.settings.end() ? usual : changed->second, setting.lowest, setting.highest};
  weight.nudge = UsualNudge(weight);
  return weight;
}

std::pair<std::string_view, TunedWeight> ParseTunedWeight(std::string_view item, const BotSpec& bot,
                                                          const RulesConfig& rules) {
  const size_t colon = item.find(':');
  const std::string_view head = item.substr(0, colon);
  const size_t equals = head.find('=');
  std::vector<std::string_view> names;
  for (const SettingInfo& setting : SettingsOf(bot.kind)) names.push_back(setting.name);
  const SettingInfo& setting = SettingsOf(bot.kind)[RequireName("weight", Trim(head.substr(0, equals)), names)];
  TunedWeight weight = WeightOfSetting(setting, bot, rules);
  WithErrorPrefix(fmt::format("--weights {}", setting.name), [&] {
    if (equals != std::string_view::npos) {
      const std::string_view range = head.substr(equals + 1);
      const size_t dots = range.find("..");
      if (dots == std::string_view::npos) throw InputError("expected LOW..HIGH, not " + Quote(range));
      weight.lowest = ParseInteger(range.substr(0, dots), {setting.lowest, setting.highest - 1});
      weight.highest = ParseInteger(range.substr(dots + 2), {weight.lowest + 1, setting.highest});
      weight.nudge = UsualNudge(weight);
    }
    if (colon != std::string_view::npos) weight.nudge = ParseReal(item.substr(colon + 1), {1, 1e9});
  });
  return {setting.name, weight};
}

}  // namespace

void ChooseWeights(std::span<const std::string> items, const BotSpec& bot, const RulesConfig& rules,
                   v1::Tuning& tuning) {
  if (SettingsOf(bot.kind).empty()) throw InputError(fmt::format("the bot {} has no weights to tune", Quote(bot.name)));
  const auto add_if_new = [&](std::string_view name, const TunedWeight& weight) {
    if (std::ranges::count(tuning.weights(), name, &v1::Tuning::Weight::name) > 0) return false;
    v1::Tuning::Weight& added = *tuning.add_weights();
    added.set_name(std::string(name));
    added.set_start(weight.start);
    added.set_lowest(weight.lowest);
    added.set_highest(weight.highest);
    added.set_nudge(weight.nudge);
    return true;
  };
  bool all = items.empty();
  for (const std::string& item : items) {
    all |= FoldName(item) == "all";
    if (FoldName(item) == "all") continue;
    const auto [name, weight] = ParseTunedWeight(item, bot, rules);
    if (!add_if_new(name, weight)) throw InputError(fmt::format("--weights has {} twice", Quote(name)));
  }
  for (const SettingInfo& setting : SettingsOf(bot.kind)) {
    if (all && setting.role == SettingRole::kWeight) add_if_new(setting.name, WeightOfSetting(setting, bot, rules));
  }
}

}  // namespace carcsim
