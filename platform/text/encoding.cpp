#include "platform/text/encoding.h"

#include <absl/strings/str_replace.h>
#include <unicode/unistr.h>

#include <algorithm>

#include "engine/text/input_error.h"

namespace carcsim {
namespace {

// ICU and not iconv, whose modules are missing from small containers and from the tarball.
std::string Decoded(std::string_view bytes, const char* encoding) {
  std::string text;
  return icu::UnicodeString(bytes.data(), static_cast<int32_t>(bytes.size()), encoding).toUTF8String(text);
}

std::string ToUtf8(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    if (bytes.size() % 2 != 0) throw InputError("it is UTF-16 text that ends in the middle of a character");
    return Decoded(bytes, "UTF-16");
  }
  // All our formats begin with an ASCII character, which shows UTF-16 that has no mark.
  if (bytes.size() >= 2 && bytes.size() % 2 == 0 && (bytes[0] == 0) != (bytes[1] == 0))
    return Decoded(bytes, bytes[1] == 0 ? "UTF-16LE" : "UTF-16BE");
  while (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  return AsUtf8(bytes);
}

// In place, since a result may have hundreds of megabytes.
void UnifyLineEnds(std::string& text) {
  size_t kept = std::min(text.find('\r'), text.size());
  for (size_t at = kept; at < text.size(); ++at) {
    if (text[at] != '\r' || text[at + 1] != '\n') text[kept++] = text[at] == '\r' ? '\n' : text[at];
  }
  text.resize(kept);
}

// Text that was copied from a chat or a page of Markdown. The fence's lines stay, empty, so that the others keep their
// numbers.
std::string WithoutCodeFence(std::string text) {
  constexpr std::string_view kFence = "```", kBlanks = " \t\n";
  const size_t first = text.find_first_not_of(kBlanks), last = text.rfind(kFence), first_end = text.find('\n', first);
  const bool fenced = last != std::string::npos && text.compare(first, kFence.size(), kFence) == 0 &&
                      first_end < last && text.find_last_not_of(kBlanks) == last + kFence.size() - 1;
  if (fenced) text.erase(last, kFence.size()).erase(first, first_end - first);
  return text;
}

}  // namespace

std::string AsUtf8(std::string_view bytes) {
  return IsUtf8(bytes) ? std::string(bytes) : Decoded(bytes, "windows-1252");
}

std::string DecodeText(std::string_view bytes) {
  if (bytes.starts_with("\x1F\x8B") || bytes.starts_with("PK\x03\x04")) {
    throw InputError("it is compressed; unpack it first");
  }
  std::string text = ToUtf8(bytes);
  if (text.find('\0') != std::string::npos) throw InputError("it is not a text file");
  UnifyLineEnds(text);
  return WithoutCodeFence(std::move(text));
}

std::string PlainPunctuation(std::string_view text) {
  return absl::StrReplaceAll(std::string(text), {{"\u00A0", " "},
                                                 {"\u202F", " "},
                                                 {"\u200B", ""},
                                                 {"“", "\""},
                                                 {"”", "\""},
                                                 {"„", "\""},
                                                 {"\u2212", "-"},
                                                 {"\u2013", "-"},
                                                 {"°", ""}});
}

std::string OneLine(std::string_view text) {
  constexpr size_t kMaxBytes = 2000;
  return ReplaceControls(text.substr(0, kMaxBytes), [](char32_t) { return " "; });
}

}  // namespace carcsim
