// The file from which `run --checkpoint` carries on.
#pragma once

#include <optional>
#include <string>

#include "analysis/tally_shards.h"
#include "carcsim/v1/result.pb.h"

namespace carcsim {

// Nothing if there is no such file, or an empty one. Throws InputError, and leaves the file alone, unless it holds the
// first decks of this scope of this job, as this engine plays them. The job's size may have changed.
std::optional<v1::Result> ReadCheckpoint(const std::string& path, const v1::Job& job, DeckRange scope);

// Replaces the file in one step, so that a kill leaves the old one or the new. Throws std::system_error.
void WriteCheckpoint(const std::string& path, const v1::Result& result, DeckRange scope);

}  // namespace carcsim
