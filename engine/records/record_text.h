// A record's text as lines of words, and its header.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/rules_config.h"
#include "engine/tiles/catalogue.h"

namespace carcsim {

struct RecordLineWords {
  int number;                      // From 1.
  std::vector<std::string> typed;  // As written.
  std::vector<std::string> words;  // In lower case.

  std::string Text() const;
  // The same line from its word `first` on.
  RecordLineWords From(size_t first) const;
};

// Thrown at a line that is no part of any record, as against one that the game does not allow.
struct MalformedRecord {
  int line;
  std::string cause;
};

// Without comments and empty lines.
std::vector<RecordLineWords> SplitRecord(std::string_view text);

struct RecordHeader {
  RulesConfig rules;
  std::vector<StartTile> layout;  // Empty if the record leaves it out.
  size_t lines = 0;
};
RecordHeader ReadHeader(std::span<const RecordLineWords> lines);

std::string LowerCase(std::string_view text);
// Throws InputError.
Rotation ParseRotation(std::string_view word);

}  // namespace carcsim
