// Decisions that must not come up. A record cannot show this, since it does not write what was declined.

#include <gtest/gtest.h>

#include "tests/engine/test_game.h"

namespace carcsim {
namespace {

// Rules: PHANTOM-2
TEST(NoDecision, OnThePhantomAfterAPass) {
  TestGame game("carcsim-record 1\nplayers 2\nexpansions phantom\nrules jcloisterzone\ndraw BA/L\np1 place 0,1 0\n");
  ASSERT_TRUE(game.Ask());
  ASSERT_EQ(game.decision().step, Step::kAction);
  game.Answer({});
  ASSERT_TRUE(game.Ask());
  EXPECT_EQ(game.decision().step, Step::kDraw);
}

// Rules: ABBEY-3
TEST(NoDecision, OnALastAbbeyIsPutToAnyPlayerTwice) {
  TestGame game(RulesOf(4, {Expansion::kAbbeyMayor}), 1);
  int offers = 0;
  for (int played = 0; played < 100; ++played, game.Restart()) {
    SeatSet asked;
    while (game.Ask()) {
      const Step step = game.decision().step;
      if (step == Step::kLastAbbeys) {
        ASSERT_FALSE(asked.Has(game.decision().seat));
        asked.Add(game.decision().seat);
        ++offers;
      }
      game.Answer(step == Step::kTakeTile ? Action{} : game.AnyAnswer());
    }
  }
  EXPECT_GT(offers, 100);
}

// Rules: CAT-4
TEST(NoDecision, OnASeductionThatHasNoLegalSwap) {
  TestGame game(RulesOf(3, {Expansion::kCatapult, Expansion::kAbbeyMayor}), 1);
  int targets = 0;
  for (int played = 0; played < 500; ++played, game.Restart()) {
    while (game.Ask()) {
      const Action answer = game.AnyAnswer();
      game.Answer(answer);
      if (answer.verb != Verb::kTarget) continue;
      ++targets;
      ASSERT_TRUE(game.Ask());
      ASSERT_EQ(game.decision().options[0].verb, Verb::kSwap);
    }
  }
  EXPECT_GT(targets, 1000);
}

}  // namespace
}  // namespace carcsim
