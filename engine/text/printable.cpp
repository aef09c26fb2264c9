#include "engine/text/printable.h"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <cstdint>
#include <optional>

namespace carcsim {
namespace {

struct Utf8Character {
  char32_t code;
  size_t bytes;
};

// Nothing if the text, which is not empty, does not begin with UTF-8.
std::optional<Utf8Character> FirstCharacter(std::string_view text) {
  constexpr std::array<char32_t, 5> kLeastByLength = {0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0x80) return Utf8Character{lead, 1};
  const size_t bytes = std::countl_one(lead);
  if (bytes < 2 || bytes > 4 || bytes > text.size()) return std::nullopt;
  char32_t code = lead & (0x7F >> bytes);
  for (const char next : text.substr(1, bytes - 1)) {
    if ((next & 0xC0) != 0x80) return std::nullopt;
    code = code << 6 | (next & 0x3F);
  }
  const bool is_surrogate = code >= 0xD800 && code < 0xE000;
  if (code < kLeastByLength[bytes] || code > 0x10FFFF || is_surrogate) return std::nullopt;
  return Utf8Character{code, bytes};
}

bool IsControlCharacter(char32_t code) {
  const auto within = [code](char32_t first, char32_t last) { return code >= first && code <= last; };
  return code < 0x20 || within(0x7F, 0x9F) || code == 0x061C || within(0x200E, 0x200F) || within(0x2028, 0x202E) ||
         within(0x2066, 0x206F);
}

}  // namespace

bool IsUtf8(std::string_view text) {
  while (!text.empty()) {
    const std::optional<Utf8Character> character = FirstCharacter(text);
    if (!character) return false;
    text.remove_prefix(character->bytes);
  }
  return true;
}

std::string ReplaceControls(std::string_view text, const std::function<std::string(char32_t)>& replacement,
                            std::string_view kept) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const std::optional<Utf8Character> character = FirstCharacter(text);
    const std::string_view bytes = text.substr(0, character ? character->bytes : 1);
    if (!character) {
      result += '?';
    } else if (IsControlCharacter(character->code) && kept.find(bytes) == std::string_view::npos) {
      result += replacement(character->code);
    } else {
      result += bytes;
    }
    text.remove_prefix(bytes.size());
  }
  return result;
}

std::string Printable(std::string_view text, std::string_view kept) {
  return ReplaceControls(text, [](char32_t) { return "?"; }, kept);
}

std::string EscapeControls(std::string_view text, std::string_view kept) {
  return ReplaceControls(text, [](char32_t code) { return fmt::format("\\u{:04x}", uint32_t{code}); }, kept);
}

std::string_view Utf8Prefix(std::string_view text, size_t bytes) {
  while (bytes > 0 && bytes < text.size() && (text[bytes] & 0xC0) == 0x80) --bytes;
  return text.substr(0, bytes);
}

}  // namespace carcsim
