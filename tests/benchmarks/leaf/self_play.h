// Games between `heuristic` bots, as the leaves that `search` would meet in them.
#pragma once

#include <memory>
#include <vector>

#include "engine/bots/heuristic/heuristic.h"
#include "engine/bots/search/leaf_inputs.h"
#include "engine/game/position.h"

namespace carcsim {

// The end of a turn.
struct Leaf {
  std::vector<LeafInputs::Item> items;
  std::array<int16_t, LeafInputs::kOfWhole> whole;
  float value;        // By `heuristic`, in points.
  bool was_explored;  // Whether the turn had a move that the bot would not have chosen.
};

struct PlayedGame {
  std::vector<Leaf> leaves;  // For one seat.
  float result;
};

class SelfPlay {
 public:
  SelfPlay(const RulesConfig& rules, uint64_t seed);
  PlayedGame Play();

 private:
  // One of the moves that `search` might try.
  Action Explore();

  std::shared_ptr<const State> start_;
  heuristic::Heuristic bot_;
  Random random_;
  State state_;
  Decision decision_;
  LeafInputs inputs_;
};

}  // namespace carcsim
