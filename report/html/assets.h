// The files of report/assets, compiled in.
#pragma once

#include "report/html/markup.h"

namespace carcsim {

Html StyleSheet();
Html BoardScript();
Html SymbolSheet();

}  // namespace carcsim
