// Turns games into a tally.
#pragma once

#include <cstdint>
#include <memory>

#include "carcsim/v1/result.pb.h"
#include "engine/play/table.h"

namespace carcsim {

// One for each thread. It keeps flat arrays, so that adding a game costs a small fraction of playing it.
class TallyBuilder {
 public:
  // `compare` and `batches` are the job's flags of those names.
  TallyBuilder(const Match& match, bool compare, bool batches = false);
  TallyBuilder(TallyBuilder&&) noexcept;
  ~TallyBuilder();

  // Add all the games of a deck, then end it.
  void AddGame(uint64_t game, const GameOutcome& outcome);
  void EndDeck(bool played_differently = false);

  // The decks ended since the last call. No deck may be open.
  v1::Tally Take();

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace carcsim
