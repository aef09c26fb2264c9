#include "cli/studies/sweep_axis.h"

#include <fmt/core.h>

#include <limits>

#include "engine/text/input_error.h"
#include "engine/text/names.h"
#include "platform/text/words.h"

namespace carcsim {
namespace {

constexpr Range<int64_t> kSweptNumbers = {std::numeric_limits<int32_t>::min(), std::numeric_limits<int32_t>::max()};

void AppendSweptRange(std::string_view item, std::vector<std::string>& values) {
  const size_t dots = item.find(".."), colon = item.find(':', dots);
  const int64_t first = ParseInteger(item.substr(0, dots), kSweptNumbers);
  const int64_t last = ParseInteger(item.substr(0, colon).substr(dots + 2), kSweptNumbers);
  const int64_t step =
      colon == std::string::npos ? 1 : ParseInteger(item.substr(colon + 1), {1, kSweptNumbers.highest});
  const int64_t steps = std::abs(last - first) / step;
  if (values.size() + steps >= kMaxSweepRows) {
    throw InputError(
        fmt::format("{} makes more than {} rows; give it a step, as in 0..1000:100", Quote(item), kMaxSweepRows));
  }
  for (int64_t i = 0; i <= steps; ++i) values.push_back(std::to_string(first + (last < first ? -i : i) * step));
}

}  // namespace

SweepAxis::SweepAxis(const std::string& key, const std::string& values, BotKind subject) {
  std::vector<std::string_view> keys = {"players", "expansions", "without", "rules"};
  std::vector<Kind> kinds = {Kind::kPlayers, Kind::kSets, Kind::kWithout, Kind::kRules};
  for (const OptionInfo& option : AllOptions()) keys.push_back(option.key);
  kinds.resize(keys.size(), Kind::kOption);
  for (const SettingInfo& setting : SettingsOf(subject)) keys.push_back(setting.name);
  kinds.resize(keys.size(), Kind::kSetting);
  const size_t found = RequireName(fmt::format("rule or setting of {}", Name(subject)), key, keys);
  kind_ = kinds[found];
  key_ = keys[found];

  for (std::string item : SplitList(values)) {
    // As in 2-5. Other values have dashes too, such as the option value 1-2-3.
    const size_t dash = item.find('-', 1);
    const bool counts = kind_ == Kind::kPlayers || kind_ == Kind::kSetting;
    if (counts && dash != std::string::npos && item.find("..") == std::string::npos) item.replace(dash, 1, "..");
    if (item.find("..") == std::string::npos) {
      values_.push_back(item);
    } else {
      AppendSweptRange(item, values_);
    }
  }
  if (values_.empty()) throw InputError(fmt::format("--vary gives {} no values", Quote(key_)));
}

void SweepAxis::Apply(const std::string& value, JobFlags& flags) const {
  switch (kind_) {
    case Kind::kPlayers: flags.players = ParseInteger(value, {2, kMaxPlayers}); break;
    case Kind::kSets: flags.expansions = ParseExpansionList({&value, 1}); break;
    case Kind::kWithout: flags.without.named = flags.without.named | ParseExpansionList({&value, 1}).sets(); break;
    case Kind::kRules: flags.preset = ParsePreset(value); break;
    case Kind::kOption: flags.options.push_back(OptionAsTyped(key_, value)); break;
    case Kind::kSetting:
      ChangeSetting(flags.bots[0].spec, key_, ParseInteger(value, kSweptNumbers));
      flags.bots[0].spec.name += fmt::format(":{}={}", key_, value);
      break;
  }
}

}  // namespace carcsim
