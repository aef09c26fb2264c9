#include "engine/rules/expansion_list.h"

#include <algorithm>
#include <sstream>
#include <utility>
#include <vector>

#include "engine/text/input_error.h"
#include "engine/text/names.h"

namespace carcsim {
namespace {

constexpr size_t kMaxPartsInBoxName = 5;  // "The Princess and the Dragon", word by word.

struct NamesSeen : ExpansionList {
  void Add(Expansion set) {
    if (named.Has(set)) repeated = Name(set);
    named.Add(set);
  }

  std::string_view repeated;
};

bool AddIfKnown(const std::string& name, NamesSeen& list) {
  const std::string folded = FoldName(name);
  if (folded == "all" && std::exchange(list.all, true)) list.repeated = "all";
  if (folded == "all" || folded == "none") return true;
  const std::optional<Expansion> found = FindExpansion(name);
  if (found) list.Add(*found);
  return found.has_value();
}

// Adds the name that the most parts from the first one on make up, and returns how many those are.
size_t AddLongestName(std::span<const std::string> parts, NamesSeen& list) {
  for (size_t count = std::min(parts.size(), kMaxPartsInBoxName); count > 0; --count) {
    std::string name;
    for (const std::string& part : parts.first(count)) name += part + " ";
    if (AddIfKnown(name, list)) return count;
  }
  return 0;
}

// Throws InputError at the first word that begins no name.
void AddWords(const std::string& item, NamesSeen& list) {
  std::string spaced = item;
  std::ranges::replace_if(spaced, [](char letter) { return letter == '+' || letter == ','; }, ' ');
  std::istringstream stream(spaced);
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);
  std::span<const std::string> rest = words;
  while (const size_t taken = AddLongestName(rest, list)) rest = rest.subspan(taken);
  if (rest.size() == words.size()) list.Add(ParseExpansion(item));
  if (!rest.empty()) list.Add(ParseExpansion(rest.front()));
}

NamesSeen ReadSetNames(std::span<const std::string> items) {
  NamesSeen list;
  while (!items.empty()) {
    const size_t taken = AddLongestName(items, list);
    if (taken == 0) AddWords(items.front(), list);
    items = items.subspan(std::max<size_t>(taken, 1));
  }
  return list;
}

}  // namespace

ExpansionList ParseExpansionList(std::span<const std::string> items) {
  const NamesSeen list = ReadSetNames(items);
  if (list.repeated.empty()) return {list.named, list.all};
  throw InputError(Quote(list.repeated) + " is named twice; a game has one box of each set");
}

ExpansionList ParseStoredExpansionList(std::span<const std::string> items) {
  const NamesSeen list = ReadSetNames(items);
  return {list.named, list.all};
}

}  // namespace carcsim
