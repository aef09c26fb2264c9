#include "platform/system/text_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <utility>

#include "engine/text/input_error.h"
#include "engine/text/printable.h"
#include "platform/system/file_ledger.h"

namespace carcsim {
namespace {

void AppendUtf8(std::string& text, char32_t code) {
  const int trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr std::array<unsigned, 4> kLead = {0x00, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(kLead[trailing] | code >> (6 * trailing));
  for (int i = trailing - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
}

bool IsSurrogate(char32_t code) { return code >= 0xD800 && code < 0xE000; }

// The encodings are decoded here because iconv's modules are missing from small containers and from the tarball.
std::string FromUtf16(std::string_view bytes, bool little_endian) {
  if (bytes.size() % 2 != 0) throw InputError("it is UTF-16 text that ends in the middle of a character");
  const auto unit = [&](size_t at) -> char32_t {
    return static_cast<uint8_t>(bytes[at + !little_endian]) | static_cast<uint8_t>(bytes[at + little_endian]) << 8;
  };
  std::string text;
  for (size_t at = 0; at < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if (code >> 10 == 0xD800 >> 10 && at + 2 < bytes.size() && unit(at + 2) >> 10 == 0xDC00 >> 10) {
      at += 2;
      code = 0x10000 + ((code & 0x3FF) << 10 | (unit(at) & 0x3FF));
    }
    AppendUtf8(text, IsSurrogate(code) ? U'\uFFFD' : code);
  }
  return text;
}

std::string FromWindows1252(std::string_view bytes) {
  constexpr std::u32string_view kFrom0x80 = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  std::string text;
  for (const unsigned char byte : bytes) AppendUtf8(text, byte >= 0x80 && byte < 0xA0 ? kFrom0x80[byte - 0x80] : byte);
  return text;
}

std::string ToUtf8(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return FromUtf16(bytes.substr(2), true);
  if (bytes.starts_with("\xFE\xFF")) return FromUtf16(bytes.substr(2), false);
  // All our formats begin with an ASCII character, which shows UTF-16 that has no mark.
  if (bytes.size() >= 2 && bytes.size() % 2 == 0 && (bytes[0] == 0) != (bytes[1] == 0)) {
    return FromUtf16(bytes, bytes[1] == 0);
  }
  while (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  return AsUtf8(bytes);
}

std::string Replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

// In place, since a result may have hundreds of megabytes.
void UnifyLineEnds(std::string& text) {
  size_t kept = std::min(text.find('\r'), text.size());
  for (size_t at = kept; at < text.size(); ++at) {
    if (text[at] != '\r' || text[at + 1] != '\n') text[kept++] = text[at] == '\r' ? '\n' : text[at];
  }
  text.resize(kept);
}

InputError OverLimit(size_t max_bytes) {
  return InputError(fmt::format("it is over {:g} MiB, the limit for such a file", double(max_bytes) / kMebibyte));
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

std::string ReadBytes(const std::string& path, size_t max_bytes) {
  const auto close = [](std::FILE* file) { file == stdin || std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(path == "-" ? stdin : std::fopen(path.c_str(), "rbe"), close);
  if (!file) throw InputError(std::strerror(errno));
  std::string bytes;
  std::array<char, 1 << 16> block;
  while (!std::feof(file.get())) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get())) throw InputError(std::strerror(errno));
    if (bytes.size() > max_bytes) throw OverLimit(max_bytes);
  }
  return bytes;
}

}  // namespace

std::string AsUtf8(std::string_view bytes) { return IsUtf8(bytes) ? std::string(bytes) : FromWindows1252(bytes); }

std::string DecodeText(std::string_view bytes) {
  if (bytes.starts_with("\x1F\x8B") || bytes.starts_with("PK\x03\x04")) {
    throw InputError("it is compressed; unpack it first");
  }
  std::string text = ToUtf8(bytes);
  if (text.find('\0') != std::string::npos) throw InputError("it is not a text file");
  UnifyLineEnds(text);
  return WithoutCodeFence(std::move(text));
}

std::string ReadTextFile(const std::string& path, size_t max_bytes) {
  FileLedger::EnterInput(path);
  return ReadEarlierOutput(path, max_bytes);
}

std::string ReadEarlierOutput(const std::string& path, size_t max_bytes) {
  try {
    std::string text = DecodeText(ReadBytes(path, max_bytes));
    if (text.size() > max_bytes) throw OverLimit(max_bytes);  // UTF-8 may take three times the bytes.
    return text;
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot read '{}': {}", path, error.what()));
  }
}

std::string PlainPunctuation(std::string text) {
  constexpr auto kReplacements = std::to_array<std::pair<std::string_view, std::string_view>>({{"\u00A0", " "},
                                                                                               {"\u202F", " "},
                                                                                               {"\u200B", ""},
                                                                                               {"“", "\""},
                                                                                               {"”", "\""},
                                                                                               {"„", "\""},
                                                                                               {"\u2212", "-"},
                                                                                               {"\u2013", "-"},
                                                                                               {"°", ""}});
  for (const auto& [from, to] : kReplacements) text = Replaced(text, from, to);
  return text;
}

}  // namespace carcsim
