// The value of laying a tile, with the best figure that it could then take, from the change in all that it touches.
#pragma once

#include "engine/bots/foresight/bonuses.h"
#include "engine/bots/heuristic/claims.h"

namespace carcsim::heuristic {

// The weight of the exact bonuses, and of what their tokens and titles may yet bring.
[[gnu::noinline]] int ValueOfBonuses(const Judge& judge, const Finishes& finishes);

struct Rated {
  Action option;
  int value;  // In 1/256 of a point.
};

// The first of the best.
Rated BestPlacement(Survey& survey, const Claims& claims, const Placements& placements);
// Adds each, in the order of Placements::Nth.
void RatePlacements(Survey& survey, const Claims& claims, const Placements& placements, std::vector<Rated>& rated);
// For kPlace or kAbbey. It takes no short cuts, so it is what the two above are tested against.
int ValueOfLaying(Survey& survey, const Claims& claims, Action option);

}  // namespace carcsim::heuristic
