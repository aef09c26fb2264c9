// The page of `list tiles`.
#pragma once

#include "report/html/page.h"

namespace carcsim {

// Every tile of every set, with its id, and every figure and token.
Page TilesPage();

}  // namespace carcsim
