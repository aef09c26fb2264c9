#include "platform/text/words.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>

#include "engine/text/names.h"

namespace carcsim {

std::string_view Trim(std::string_view text) {
  const absl::string_view trimmed = absl::StripAsciiWhitespace({text.data(), text.size()});
  return {trimmed.data(), trimmed.size()};
}

std::string Lowercase(std::string_view text) { return absl::AsciiStrToLower({text.data(), text.size()}); }

std::vector<std::string_view> SplitLines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const size_t end = std::min(text.find('\n'), text.size());
    lines.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::vector<std::string> SplitList(std::string_view text) {
  std::vector<std::string> items;
  size_t begin = 0;
  for (size_t at = 0; at <= text.size(); ++at) {
    if (at == text.size() || text[at] == ',' || text[at] == ';') {
      const std::string_view item = Trim(text.substr(begin, at - begin));
      if (!item.empty()) items.emplace_back(item);
      begin = at + 1;
    } else if (text[at] == '"' || text[at] == '\'') {
      const size_t closing = text.find(text[at], at + 1);
      if (closing != std::string_view::npos) at = closing;
    }
  }
  return items;
}

std::optional<KeyAndValue> SplitPair(std::string_view text) {
  const size_t equals = text.find('=');
  if (equals == std::string_view::npos || Trim(text.substr(0, equals)).empty()) return std::nullopt;
  return KeyAndValue{std::string(Trim(text.substr(0, equals))), std::string(Trim(text.substr(equals + 1)))};
}

std::optional<bool> AsYesOrNo(std::string_view text) {
  const std::string word = Lowercase(Trim(text));
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  return std::nullopt;
}

bool ParseYesOrNo(std::string_view text) {
  if (const std::optional<bool> answer = AsYesOrNo(text)) return *answer;
  throw InputError(fmt::format("expected true or false, not {}", Quote(text)));
}

}  // namespace carcsim
