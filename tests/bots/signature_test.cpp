// Pins what the thinking bots play. A change made for speed must leave these numbers alone. If a change is meant to
// alter play, put the new ones in, and show with `carcsim compare` that it costs no strength.

#include "engine/play/signature.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/engine/test_game.h"

namespace carcsim {
namespace {

std::string PinnedPlay(BotKind bot, const RulesConfig& rules, int games) {
  return fmt::format("{:016x}", Signature(MatchOf(rules, bot), games));
}

TEST(BotSignature, OfGreedyIsPinned) {
  EXPECT_EQ(PinnedPlay(BotKind::kGreedy, RulesOf(2, kBaseOnly), 200), "841a7957739d4a7e");
  EXPECT_EQ(PinnedPlay(BotKind::kGreedy, RulesOf(4, kAllExpansions), 10), "d68654e09e44fcf5");
}

TEST(BotSignature, OfHeuristicIsPinned) {
  EXPECT_EQ(PinnedPlay(BotKind::kHeuristic, RulesOf(2, kBaseOnly), 200), "82cae24412180197");
  EXPECT_EQ(PinnedPlay(BotKind::kHeuristic, RulesOf(4, kAllExpansions), 10), "b9ea4afbe33baa34");
  EXPECT_EQ(PinnedPlay(BotKind::kHeuristic, RulesOf(3, kAllExpansions, Preset::kJCloisterZone), 5), "ebc0b383d4d4c359");
}

TEST(BotSignature, OfSearchIsPinned) {
  EXPECT_EQ(PinnedPlay(BotKind::kSearch, RulesOf(2, kBaseOnly), 1), "0546edf21909c116");
}

}  // namespace
}  // namespace carcsim
