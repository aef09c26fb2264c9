// Adds up the shards of a job, a tournament or a sweep.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "studies/results.h"

namespace carcsim {

struct MergedResult {
  AnyResult result;
  std::string missing;  // As in MergedShards.
};

// `read` is asked once for each of the names, of which there is at least one. Throws InputError for results that
// overlap, are of different studies, or have no shards.
MergedResult MergeResults(std::span<const std::string> names, const std::function<AnyResult(const std::string&)>& read);

}  // namespace carcsim
