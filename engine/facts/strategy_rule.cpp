#include "engine/facts/strategy_rule.h"

#include <fmt/core.h>

#include <cctype>
#include <set>

#include "engine/bots/foresight/bias.h"
#include "engine/bots/heuristic/terms.h"
#include "engine/facts/impossible_conditions.h"
#include "engine/facts/option_facts.h"
#include "engine/text/input_error.h"
#include "engine/text/names.h"

namespace carcsim {
namespace {

constexpr std::array<std::string_view, 3> kThenNames = {"forbid", "prefer", "add"};
constexpr size_t kLongestRuleName = 60;

void Compile(const StrategyRule& rule, const Vocabulary& vocabulary, ReadyRule& ready) {
  if (std::abs(int64_t{rule.cents}) > kMaxCentsOfRule) {
    throw InputError(fmt::format("it adds from -{0} to {0} points", kMaxCentsOfRule / 100));
  }
  for (const Condition& condition : rule.when) RequireKnownBeforeMove(vocabulary[condition.fact]);
  const std::vector<FactTest> tests = CompileConditions(vocabulary, rule.when);
  if (FindTest(tests, "move") == nullptr && FindTest(tests, "verb") == nullptr) {
    throw InputError(R"(it must say which moves it is about, with move = "place" or move = "deploy")");
  }
  ready.moves = RequirePossibleMoves(vocabulary, tests, EnumSet<MoveKind>::UpTo(MoveKind::kOther));
  for (const FactTest& test : tests) {
    if (test.fact->name == "move") continue;
    if (test.fact->name == "rival_fitting") ready.most_rival_fitting = test.highest;
    const Subject subject = test.fact->subject;
    // Each tile of a hand is an option of its own.
    const bool goes_by_option = test.fact->name == "tile" && ready.moves.Has(MoveKind::kOther);
    (subject <= Subject::kPosition && !goes_by_option ? ready.of_position
     : subject == Subject::kFeature                   ? ready.of_feature
                                                      : ready.of_move)
        .push_back(test);
  }
  for (int kind = 0; kind < kFeatureKinds && !ready.of_feature.empty(); ++kind)
    ready.kinds.Set(static_cast<FeatureKind>(kind), Admits(tests, "kind", kind));
  ready.needs_follower =
      !Admits(tests, "owner", 0) || !Admits(tests, "own_strength", 0) || !Admits(tests, "rival_strength", 0);
}

}  // namespace

std::string_view Name(StrategyRule::Then then) { return kThenNames[Index(then)]; }
StrategyRule::Then ParseThen(std::string_view name) {
  return static_cast<StrategyRule::Then>(RequireName("consequence", name, kThenNames));
}

ReadyRule::ReadyRule(const StrategyRule& rule, const Vocabulary& vocabulary) {
  try {
    Compile(rule, vocabulary, *this);
  } catch (const InputError& error) {
    throw InputError(fmt::format("rule {}: {}", Quote(rule.name), error.what()));
  }
  bias = rule.then == StrategyRule::Then::kForbid   ? kForbidBias
         : rule.then == StrategyRule::Then::kPrefer ? kPreferBias
                                                    : rule.cents * heuristic::kOne / 100;
}

void CheckRuleNames(std::span<const StrategyRule> rules) {
  if (rules.size() > kMaxStrategyRules) throw InputError(fmt::format("a bot has at most {} rules", kMaxStrategyRules));
  std::set<std::string> seen;
  for (const StrategyRule& rule : rules) {
    const auto is_plain = [](unsigned char letter) {
      return std::isalnum(letter) || letter >= 0x80 || letter == '_' || letter == '-' || letter == ' ';
    };
    if (FoldName(rule.name).empty() || rule.name.size() > kLongestRuleName ||
        !std::ranges::all_of(rule.name, is_plain)) {
      throw InputError(fmt::format("a rule's name has up to {} letters, digits, blanks, '_' and '-', unlike {}",
                                   kLongestRuleName, Quote(rule.name)));
    }
    if (!seen.insert(FoldName(rule.name)).second)
      throw InputError(fmt::format("two rules are named {}", Quote(rule.name)));
  }
}

}  // namespace carcsim
