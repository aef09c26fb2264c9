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
  EXPECT_EQ(PinnedPlay(BotKind::kGreedy, RulesOf(2, kBaseOnly), 200), "fea71548085b2da2");
  EXPECT_EQ(PinnedPlay(BotKind::kGreedy, RulesOf(4, kAllExpansions), 10), "0a172209dd01154b");
}

TEST(BotSignature, OfHeuristicIsPinned) {
  EXPECT_EQ(PinnedPlay(BotKind::kHeuristic, RulesOf(2, kBaseOnly), 200), "53e32fd1528a65e3");
  EXPECT_EQ(PinnedPlay(BotKind::kHeuristic, RulesOf(4, kAllExpansions), 10), "88c118ca27da5531");
  EXPECT_EQ(PinnedPlay(BotKind::kHeuristic, RulesOf(3, kAllExpansions, Preset::kJCloisterZone), 5), "0a06017aab0ac5ab");
}

TEST(BotSignature, OfSearchIsPinned) {
  EXPECT_EQ(PinnedPlay(BotKind::kSearch, RulesOf(2, kBaseOnly), 1), "602570506a1a1e41");
}

}  // namespace
}  // namespace carcsim
