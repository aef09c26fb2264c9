// Adding up the shards of a study of several jobs.
#pragma once

#include <span>
#include <string>

#include "cli/studies/study_result.h"
#include "platform/json/json.h"

namespace carcsim {

// Whether this result file is of a tournament, a sweep or a tuning, rather than of one job.
bool HasSeveralJobs(const Json& file);

struct MergedStudy {
  PresentedStudy study;
  std::string missing;  // As in MergedShards.
};

// `first` is the first path's file. Throws InputError for files that are damaged, overlap, or are of different studies.
MergedStudy MergeStudy(Json first, std::span<const std::string> paths);

}  // namespace carcsim
