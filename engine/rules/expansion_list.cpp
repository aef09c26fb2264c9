#include "engine/rules/expansion_list.h"

#include <algorithm>
#include <sstream>
#include <vector>

#include "engine/text/names.h"

namespace carcsim {
namespace {

constexpr size_t kMostPartsInBoxName = 5;  // "The Princess and the Dragon", word by word.

bool AddIfKnown(const std::string& name, ExpansionList& list) {
  const std::string folded = FoldName(name);
  if (folded == "all") list.all = true;
  if (folded == "all" || folded == "none") return true;
  const std::optional<Expansion> found = FindExpansion(name);
  if (found) list.named.Add(*found);
  return found.has_value();
}

// Adds the name that the most parts from the first one on make up, and returns how many those are.
size_t AddLongestName(std::span<const std::string> parts, ExpansionList& list) {
  for (size_t count = std::min(parts.size(), kMostPartsInBoxName); count > 0; --count) {
    std::string name;
    for (const std::string& part : parts.first(count)) name += part + " ";
    if (AddIfKnown(name, list)) return count;
  }
  return 0;
}

// Throws InputError at the first word that begins no name.
void AddWords(const std::string& item, ExpansionList& list) {
  std::string spaced = item;
  std::ranges::replace_if(spaced, [](char letter) { return letter == '+' || letter == ','; }, ' ');
  std::istringstream stream(spaced);
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);
  std::span<const std::string> rest = words;
  while (const size_t taken = AddLongestName(rest, list)) rest = rest.subspan(taken);
  if (rest.size() == words.size()) list.named.Add(ParseExpansion(item));
  if (!rest.empty()) list.named.Add(ParseExpansion(rest.front()));
}

}  // namespace

ExpansionList ParseExpansionList(std::span<const std::string> items) {
  ExpansionList list;
  while (!items.empty()) {
    const size_t taken = AddLongestName(items, list);
    if (taken == 0) AddWords(items.front(), list);
    items = items.subspan(std::max<size_t>(taken, 1));
  }
  return list;
}

}  // namespace carcsim
