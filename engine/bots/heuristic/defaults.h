// The default of each setting, from the rules in play. It is a sum over the rows of defaults.json.
//
// A row's name is a list of words, and the row counts as much as all of them hold. `base` always holds; `expanded` with
// any set or part; `crowd` by half with three players and fully with more; `throng` by half with five and fully with
// six; `many` from not at all in the base game to fully with `all`; `few` the other way round; and the id of a part, or
// else of a set, if that is in play.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/bots/heuristic/terms.h"

namespace carcsim::heuristic {

struct DefaultsRow {
  // Without amounts. Throws InputError for an unknown word.
  static DefaultsRow Named(const std::string& name);

  std::string name;
  bool expanded = false, crowd = false, throng = false, many = false, few = false;
  PartSet parts;
  ExpansionSet sets;
  std::map<Term, int> amounts;

  // From 0 to kOne.
  int ShareUnder(const RulesConfig& rules) const;
};

struct Defaults {
  static const Defaults& BuiltIn();
  // Throws InputError for an unknown word or setting.
  static Defaults Parse(std::string_view json);
  std::string Json() const;

  // By Term. The sums may be out of bounds, and are for the usual points.
  std::array<int, kTerms> SumsFor(const RulesConfig& rules) const;
  std::array<int, kTerms> For(const RulesConfig& rules) const;

  std::vector<DefaultsRow> rows;
};

}  // namespace carcsim::heuristic
