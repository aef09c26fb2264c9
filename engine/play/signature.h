#pragma once

#include <cstdint>

#include "engine/play/match.h"

namespace carcsim {

// A hash of every move, score and count of the match's first games. Any change of behaviour shows in it.
uint64_t Signature(const Match& match, int games);

}  // namespace carcsim
