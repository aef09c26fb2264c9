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
  EXPECT_EQ(PinnedPlay(BotKind::kGreedy, RulesOf(2, kBaseOnly), 200), "ed37f726b985be0c");
  EXPECT_EQ(PinnedPlay(BotKind::kGreedy, RulesOf(4, kAllExpansions), 10), "1f74c8a480158425");
}

TEST(BotSignature, OfHeuristicIsPinned) {
  EXPECT_EQ(PinnedPlay(BotKind::kHeuristic, RulesOf(2, kBaseOnly), 200), "7dc21efb6b81057a");
  EXPECT_EQ(PinnedPlay(BotKind::kHeuristic, RulesOf(4, kAllExpansions), 10), "7c76959903a8b7b3");
  EXPECT_EQ(PinnedPlay(BotKind::kHeuristic, RulesOf(3, kAllExpansions, Preset::kJCloisterZone), 5), "95e091b544f5faf9");
}

TEST(BotSignature, OfSearchIsPinned) {
  EXPECT_EQ(PinnedPlay(BotKind::kSearch, RulesOf(2, kBaseOnly), 1), "3043242cce6f1763");
}

}  // namespace
}  // namespace carcsim
