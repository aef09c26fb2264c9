#include "report/html/markup.h"

#include <algorithm>
#include <cmath>

#include "engine/text/printable.h"

namespace carcsim {

Html::Html(std::string_view text) {
  for (const char letter : ReplaceControls(text, [](char32_t) { return " "; }, "\n")) {
    switch (letter) {
      case '&': markup_ += "&amp;"; break;
      case '<': markup_ += "&lt;"; break;
      case '>': markup_ += "&gt;"; break;
      case '"': markup_ += "&quot;"; break;
      case '\'': markup_ += "&#39;"; break;
      default: markup_ += letter;
    }
  }
}

Html::Html(double coordinate) : markup_(fmt::format("{}", std::round(coordinate * 100) / 100 + 0.0)) {}

Html Html::Trusted(std::string markup) {
  Html html;
  html.markup_ = std::move(markup);
  return html;
}

std::string NameInWords(std::string_view name) {
  std::string words(name);
  std::ranges::replace_if(words, [](char letter) { return letter == '_' || letter == '-'; }, ' ');
  return words;
}

}  // namespace carcsim
