#pragma once

#include "cli/html/page.h"

namespace carcsim {

// Every tile of every set, with its id, and every figure and token.
Page TilesPage();

}  // namespace carcsim
