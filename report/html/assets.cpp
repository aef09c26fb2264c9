#include "report/html/assets.h"

namespace carcsim {

Html StyleSheet() {
  return Html::Trusted(
#include "embedded/page.css.inc"
  );
}

Html BoardScript() {
  return Html::Trusted(
#include "embedded/board.js.inc"
  );
}

Html SymbolSheet() {
  return Html::Trusted(
#include "embedded/symbols.svg.inc"
  );
}

}  // namespace carcsim
