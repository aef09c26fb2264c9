// A tuning: rounds of small matches move a bot's weights, and the tuned bot is then compared with its start.
#pragma once

#include <memory>

#include "studies/study.h"

namespace carcsim {

// `saved` may be null.
std::unique_ptr<Study> MakeTuning(const v1::Tuning& request, const v1::TuningProgress* saved);

// The games that are asked for, or else the usual number, without those of the final comparison.
uint64_t TuningGames(const v1::Tuning& request);

}  // namespace carcsim
