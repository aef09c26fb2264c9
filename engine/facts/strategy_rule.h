// One strategy rule: what it may say, and the form in which it is tested.
#pragma once

#include <climits>
#include <span>
#include <string_view>
#include <vector>

#include "engine/bots/bot_spec.h"
#include "engine/facts/conditions.h"

namespace carcsim {

inline constexpr int kMaxStrategyRules = 30;
inline constexpr int kMaxCentsOfRule = 10'000;

// "forbid", "prefer" and "add".
std::string_view Name(StrategyRule::Then then);
StrategyRule::Then ParseThen(std::string_view name);  // Throws InputError.

struct ReadyRule {
  // Throws InputError, which names the rule, if it can never hold or would show a bot the future.
  ReadyRule(const StrategyRule& rule, const Vocabulary& vocabulary);

  int bias;                          // As in bots/foresight/bias.h.
  EnumSet<MoveKind> moves;           // That it can fit.
  EnumSet<FeatureKind> kinds;        // Of the features that it can fit. Empty if it asks for none.
  bool needs_follower = false;       // It fits only occupied features.
  int most_rival_fitting = INT_MAX;  // It fits only placements whose `rival_fitting` is at most this.
  std::vector<FactTest> of_position, of_move, of_feature;
};

// Throws InputError for too many rules, or for two of one name.
void CheckRuleNames(std::span<const StrategyRule> rules);

}  // namespace carcsim
