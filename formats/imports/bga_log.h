// Board Game Arena's replay logs of the base game.
#pragma once

#include "formats/imports/imported_game.h"
#include "formats/imports/json_place.h"

namespace carcsim::bga {

bool IsLog(const JsonPlace& root);

// The moves must give the log's own scores after every turn.
ImportedGame ImportLog(const JsonPlace& root, const RuleOverrides& overrides);

}  // namespace carcsim::bga
