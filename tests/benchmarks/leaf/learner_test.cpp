#include "tests/benchmarks/leaf/learner.h"

#include <gtest/gtest.h>

namespace carcsim::leaf_net {
namespace {

std::unique_ptr<SelfPlay> TableOf(int players, uint64_t seed) {
  RulesConfig rules;
  rules.expansions = kBaseOnly;
  rules.players = players;
  return std::make_unique<SelfPlay>(rules, seed);
}

// The share of `heuristic`'s squared miss of the results that is left, on games that no weight was learned from.
double MissLeft(const FloatWeights& weights, int players) {
  const auto table = TableOf(players, 12345);
  Lesson lesson;
  for (int game = 0; game < 600; ++game) lesson.Add(weights, table->Play());
  return lesson.miss / lesson.plain_miss;
}

TEST(LeafNet, ForetellsResultsBetterThanHeuristic) {
  for (const int players : {2, 4}) EXPECT_LT(MissLeft(Learner(Learned()).weights(), players), 0.97) << players;
}

TEST(LeafNet, GivesInIntegersWhatItLearnedInFloats) {
  const Learner learner(Learned());
  const auto inputs = std::make_unique<LeafInputs>();
  for (const int players : {2, 6}) {
    for (const Leaf& leaf : TableOf(players, 1)->Play().leaves) {
      inputs->items.clear();
      for (const LeafInputs::Item& item : leaf.items) inputs->items.push_back(item);
      inputs->whole = leaf.whole;
      EXPECT_NEAR(Correction(Learned(), *inputs) / 256.0, Pass(learner.weights(), leaf).value() - leaf.value, 0.3);
    }
  }
}

TEST(LeafNet, LearnsFromNothing) {
  Learner learner({});
  const auto table = TableOf(2, 1);
  for (int step = 0; step < 400; ++step) {
    Lesson lesson;
    for (int game = 0; game < 6; ++game) lesson.Add(learner.weights(), table->Play());
    learner.Step({&lesson, 1}, 0.001F);
  }
  EXPECT_LT(MissLeft(learner.weights(), 2), 0.99);
}

}  // namespace
}  // namespace carcsim::leaf_net
