// Users' text on its way to a terminal or a log.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace carcsim {

bool IsUtf8(std::string_view text);

// Puts `replacement(code)` in the place of each character that can steer a terminal: the C0 and C1 controls, DEL, the
// line and paragraph separators, and those that change the direction of text. Those in `kept` stay. A byte that is not
// UTF-8 becomes '?'.
std::string ReplaceControls(std::string_view text, const std::function<std::string(char32_t)>& replacement,
                            std::string_view kept = "");

// With '?' for each, so that the text stays on its line.
std::string Printable(std::string_view text, std::string_view kept = "");

// With JSON's escape for each, such as \u001b, where different names must stay different.
std::string EscapeControls(std::string_view text, std::string_view kept = "");

// The longest start of the text that has at most `bytes` and cuts no character in two.
std::string_view Utf8Prefix(std::string_view text, size_t bytes);

}  // namespace carcsim
