// Finds tallies that no games can have given.
#pragma once

#include <optional>
#include <string>

#include "carcsim/v1/result.pb.h"

namespace carcsim {

// What is wrong with `tally` as a tally of this job, if anything. The job must be valid; the tally may be anything,
// and one that passes is safe to add and to show.
std::optional<std::string> FindInconsistency(const v1::Job& job, const v1::Tally& tally);

}  // namespace carcsim
