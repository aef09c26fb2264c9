// The rows of defaults that count only in mixes: not in the base game, with one set, or with all of them.
#pragma once

#include "engine/bots/heuristic/defaults.h"

namespace carcsim {

bool IsForMixes(const heuristic::DefaultsRow& row);

// Adds the missing ones, empty. For the words of two rows `few A` and `few B`, they are `few many A`,
// `few many A crowd` and `few A B`.
void AddRowsForMixes(heuristic::Defaults& defaults);
void DropEmptyRowsForMixes(heuristic::Defaults& defaults);

}  // namespace carcsim
