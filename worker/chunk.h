// Small helpers for the message that names a chunk.
#pragma once

#include "analysis/tally_shards.h"
#include "carcsim/v1/coordinator.pb.h"

namespace carcsim {

inline DeckRange DecksOf(const v1::Chunk& chunk) { return {chunk.begin(), chunk.end()}; }

inline bool SameChunk(const v1::Chunk& a, const v1::Chunk& b) {
  return a.job_id() == b.job_id() && a.job_key() == b.job_key() && DecksOf(a) == DecksOf(b) && a.audit() == b.audit();
}

}  // namespace carcsim
