// The file from which a tuning carries on.
#pragma once

#include <optional>
#include <string>

#include "carcsim/v1/study.pb.h"

namespace carcsim {

std::string TuningCheckpointText(const v1::Tuning& request, const v1::TuningProgress& progress);

// Nothing if there is no such file. Throws InputError if it is damaged, or of another tuning or engine.
std::optional<v1::TuningProgress> ReadTuningCheckpoint(const std::string& path, const v1::Tuning& request);

}  // namespace carcsim
