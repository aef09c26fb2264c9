// The sections of a tally that only games from a start position have: `fates`, or else `moves`.
#pragma once

#include <cstdint>
#include <memory>

#include "carcsim/v1/result.pb.h"
#include "engine/play/table.h"

namespace carcsim {

// One for each thread, beside its TallyBuilder.
class PositionSums {
 public:
  // `moves` is the number of the job's moves.
  PositionSums(const State& start, int moves);
  ~PositionSums();

  // As Table::Play, adding the game to the sums.
  const GameOutcome& Play(Table& table, uint64_t game);
  // The games since the last call, which are whole decks.
  void MoveTo(v1::Tally& tally);

 private:
  class FateWatch;

  int players_, mover_;
  std::unique_ptr<FateWatch> fates_;  // Null if there are moves.
  std::vector<v1::MoveSums> moves_;
};

}  // namespace carcsim
