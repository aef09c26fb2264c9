// HTML in which text stays text: whatever is not a literal of the program is escaped on its way in.
#pragma once

#include <fmt/core.h>

#include <concepts>
#include <string>
#include <string_view>

namespace carcsim {

class Html {
 public:
  Html() = default;
  // These make text of their argument, which is then safe both between tags and in a quoted attribute.
  Html(std::string_view text);
  Html(const std::string& text) : Html(std::string_view(text)) {}
  Html(const char* text) : Html(std::string_view(text)) {}
  Html(double coordinate);  // To two decimals.
  Html(std::integral auto number) : markup_(std::to_string(number)) {}

  // Only for what is compiled in.
  static Html Trusted(std::string markup);

  Html& operator+=(const Html& more) {
    markup_ += more.markup_;
    return *this;
  }
  friend Html operator+(Html left, const Html& right) { return left += right; }

  bool empty() const { return markup_.empty(); }
  const std::string& markup() const { return markup_; }

 private:
  std::string markup_;
};

template <typename>
using MarkupArgument = const std::string&;

// The pattern must be a literal.
template <typename... Arguments>
Html Markup(fmt::format_string<MarkupArgument<Arguments>...> pattern, const Arguments&... arguments) {
  return Html::Trusted(fmt::format(pattern, Html(arguments).markup()...));
}

// "tile_placed" and "pig-herd" as words.
std::string NameInWords(std::string_view name);

}  // namespace carcsim
