// Saved games of JCloisterZone 5.7 and later in version 5.
#pragma once

#include "formats/imports/imported_game.h"
#include "formats/imports/json_place.h"

namespace carcsim::jcz {

bool IsSave(const JsonPlace& root);

// The record of an unfinished game ends with the tile in hand, if the save has one.
ImportedGame ImportSave(const JsonPlace& root, const RuleOverrides& overrides);

}  // namespace carcsim::jcz
