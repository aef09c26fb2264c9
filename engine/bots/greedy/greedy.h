// The fixed baseline: the option that most raises its lead over its best opponent if the game were scored now.
#pragma once

#include <vector>

#include "engine/base/random.h"
#include "engine/game/decision.h"
#include "engine/game/state.h"

namespace carcsim {

// Ties are broken at random.
Action ChooseGreedily(const State& state, const Decision& decision, Random& random);

struct PlacementLead {
  Action placement;
  int lead;
};
// GreedyLead of each different placement, as ChooseGreedily finds it.
std::vector<PlacementLead> GreedyLeads(const State& state, const Decision& placement);

// The lead in points after the best placement and figure.
int BestGreedyLead(const State& state, const Decision& placement);

// The lead in points after the option; after a placement, with the best figure that the tile could then take.
int GreedyLead(const State& state, Seat seat, Action option);

}  // namespace carcsim
