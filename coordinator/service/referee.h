// Plays, in the coordinator's own process, the chunks that the scheduler leaves to no worker.
#pragma once

#include <map>
#include <memory>

#include "coordinator/scheduler/scheduler.h"
#include "worker/chunk_player.h"

namespace carcsim {

class Referee {
 public:
  Referee();
  ~Referee();  // Does not wait for a long game.

  // Hands in what has been played, and begins what is wanted now. It does not wait for any game.
  void Serve(Scheduler& scheduler);
  bool busy() const { return !in_play_.empty(); }

 private:
  std::unique_ptr<ChunkPlayer> player_;
  std::map<JobId, v1::Chunk> in_play_;
};

}  // namespace carcsim
