// Judges moves: exactly in a short endgame, or else by jobs that play them out.
#pragma once

#include <memory>

#include "studies/study.h"

namespace carcsim {

std::unique_ptr<Study> MakeAdvice(const v1::Advice& request);
std::unique_ptr<Study> MakeReview(const v1::Review& request);

}  // namespace carcsim
