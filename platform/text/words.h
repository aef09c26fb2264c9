// Splitting what users type.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/text/input_error.h"

namespace carcsim {

std::string_view Trim(std::string_view text);                     // Of ASCII white space.
std::string Lowercase(std::string_view text);                     // Of ASCII letters only.
std::vector<std::string_view> SplitLines(std::string_view text);  // Without their ends.

// The trimmed items between commas or semicolons, without the empty ones. Nothing in quotes is split: a bot's command
// may have commas of its own.
std::vector<std::string> SplitList(std::string_view text);

struct KeyAndValue {
  std::string key, value;
};
// At the first '=', both sides trimmed. Nothing if there is no '=' or no key.
std::optional<KeyAndValue> SplitPair(std::string_view text);

// true, yes, on, 1, or their opposites.
std::optional<bool> AsYesOrNo(std::string_view text);
// The same. Throws InputError.
bool ParseYesOrNo(std::string_view text);

// Calls `work`, and puts "PREFIX: " before the message of any InputError that it throws.
auto WithErrorPrefix(std::string_view prefix, const auto& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(std::string(prefix) + ": " + error.what());
  }
}

}  // namespace carcsim
