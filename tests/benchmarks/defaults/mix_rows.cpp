#include "tests/benchmarks/defaults/mix_rows.h"

#include <fmt/core.h>

#include <algorithm>

namespace carcsim {
namespace {

using heuristic::Defaults;
using heuristic::DefaultsRow;

int SetsNamed(const DefaultsRow& row) { return row.parts.Count() + row.sets.Count(); }

}  // namespace

bool IsForMixes(const DefaultsRow& row) { return row.few && (row.many || SetsNamed(row) > 1); }

void AddRowsForMixes(Defaults& defaults) {
  std::vector<std::string> words;
  for (const DefaultsRow& row : defaults.rows) {
    const std::string word = row.name.substr(row.name.find(' ') + 1);
    if (row.few && SetsNamed(row) == 1 && word.find(' ') == std::string::npos) words.push_back(word);
  }
  const auto add = [&](const std::string& name) {
    if (std::ranges::count(defaults.rows, name, &DefaultsRow::name) == 0)
      defaults.rows.push_back(DefaultsRow::Named(name));
  };
  for (const std::string& word : words) add("few many " + word);
  for (const std::string& word : words) add("few many " + word + " crowd");
  for (size_t one = 0; one < words.size(); ++one) {
    for (size_t other = one + 1; other < words.size(); ++other) add(fmt::format("few {} {}", words[one], words[other]));
  }
}

void DropEmptyRowsForMixes(Defaults& defaults) {
  std::erase_if(defaults.rows, [](const DefaultsRow& row) { return IsForMixes(row) && row.amounts.empty(); });
}

}  // namespace carcsim
