// A bot as a job describes it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/bots/heuristic/setting.h"

namespace carcsim {

enum class BotKind : uint8_t { kRandom, kGreedy, kHeuristic, kSearch, kExternal };

// A test of one fact, as it was written. engine/facts checks it, and gives it its meaning.
struct Condition {
  std::string fact;
  std::vector<std::string> one_of, none_of;  // Numbers, or names such as "city". The first is empty for any.
  std::optional<int> min, max;

  auto operator<=>(const Condition&) const = default;
};

struct StrategyRule {
  enum class Then : uint8_t { kForbid, kPrefer, kAdd };

  std::string name;
  std::vector<Condition> when;  // All must hold.
  Then then = Then::kForbid;
  int cents = 0;  // For kAdd: hundredths of a point.

  auto operator<=>(const StrategyRule&) const = default;
};

struct BotSpec {
  std::string name;  // As results show it. It has no effect on play.
  BotKind kind = BotKind::kHeuristic;
  Settings settings;
  std::vector<StrategyRule> rules;

  bool operator==(const BotSpec&) const = default;
};

// "random", "greedy", "heuristic", "search", "exec".
std::string_view Name(BotKind kind);
BotKind ParseBotKind(std::string_view name);  // Throws InputError.

// Empty for `random` and `greedy`. An external bot has `heuristic`'s, which plays when it answers `default`.
std::span<const SettingInfo> SettingsOf(BotKind kind);

// Stores the setting under its proper name. Throws InputError for an unknown name or a value out of range.
void ChangeSetting(BotSpec& bot, std::string_view name, int64_t value);

}  // namespace carcsim
