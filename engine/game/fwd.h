// What the headers of the expansions need, which state.h includes in turn.
#pragma once

#include "engine/game/action.h"

namespace carcsim {

struct State;
struct Decision;
class FinalScores;

}  // namespace carcsim
