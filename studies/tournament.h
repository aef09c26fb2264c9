// A round robin: each bot is compared with every other, on common decks.
#pragma once

#include <memory>

#include "studies/study.h"

namespace carcsim {

// Throws InputError for too few or too many.
void RequireEntrants(size_t bots);

std::unique_ptr<Study> MakeTournament(const v1::Tournament& request);

}  // namespace carcsim
