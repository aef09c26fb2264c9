#pragma once

#include <span>
#include <string>

#include "engine/rules/expansion.h"

namespace carcsim {

struct ExpansionList {
  ExpansionSet named;
  bool all = false;  // The list had the word "all".

  ExpansionSet sets() const { return all ? kAllExpansions : named; }
};

// Ids, box names, "all" and "none". It copes with a box name that was split at its comma, and with ids between blanks
// or plus signs. Throws InputError, also for a set that is named twice, which may have been meant as two boxes.
ExpansionList ParseExpansionList(std::span<const std::string> items);

// For a list in a stored result, in which a set may stand twice.
ExpansionList ParseStoredExpansionList(std::span<const std::string> items);

}  // namespace carcsim
