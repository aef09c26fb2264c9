#include "engine/text/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <vector>

#include "engine/text/input_error.h"
#include "engine/text/printable.h"

namespace carcsim {
namespace {

constexpr size_t kLongestQuote = 80;

size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 0; j < b.size(); ++j) {
      const size_t best = std::min({row[j] + 1, row[j + 1] + 1, diagonal + (letter != b[j])});
      diagonal = row[j + 1];
      row[j + 1] = best;
    }
  }
  return row.back();
}

}  // namespace

std::string FoldName(std::string_view name) {
  std::string folded;
  std::string word;
  const auto end_word = [&] {
    if (word != "and") folded += word;
    word.clear();
  };
  for (const unsigned char letter : name) {
    if (std::isalnum(letter) || letter >= 0x80) {
      word += static_cast<char>(std::tolower(letter));
    } else {
      end_word();
    }
  }
  end_word();
  return folded;
}

std::optional<size_t> FindName(std::string_view given, std::span<const std::string_view> names) {
  const std::string folded = FoldName(given);
  for (size_t i = 0; i < names.size(); ++i) {
    if (FoldName(names[i]) == folded) return i;
  }
  return std::nullopt;
}

std::string UnknownNameMessage(std::string_view kind, std::string_view given, std::span<const std::string_view> names) {
  std::string message = fmt::format("unknown {} {}", kind, Quote(given));
  if (names.empty()) return message;
  const std::string folded = FoldName(given.substr(0, kLongestQuote));
  const auto distance = [&](std::string_view name) -> size_t {
    const std::string candidate = FoldName(name);
    const bool abbreviates = folded.size() >= 3 && candidate.find(folded) != std::string::npos;
    return abbreviates ? 0 : EditDistance(folded, candidate);
  };
  const std::string_view nearest = *std::ranges::min_element(names, {}, distance);
  // A name that far off is no slip, but something that carcsim does not have.
  const bool is_far = folded.size() > 3 && 2 * distance(nearest) > std::max(folded.size(), FoldName(nearest).size());
  return is_far ? fmt::format("{}; carcsim has none like it, and the nearest is '{}'", message, nearest)
                : fmt::format("{}; did you mean '{}'?", message, nearest);
}

size_t RequireName(std::string_view kind, std::string_view given, std::span<const std::string_view> names) {
  if (const auto index = FindName(given, names)) return *index;
  throw InputError(UnknownNameMessage(kind, given, names));
}

std::string Quote(std::string_view text) {
  const std::string_view shown = Utf8Prefix(text, kLongestQuote);
  return fmt::format("'{}{}'", Printable(shown), shown.size() < text.size() ? "..." : "");
}

}  // namespace carcsim
