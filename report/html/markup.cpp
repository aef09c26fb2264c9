#include "report/html/markup.h"

#include <absl/strings/str_replace.h>

#include <algorithm>
#include <cmath>

#include "engine/text/printable.h"

namespace carcsim {

Html::Html(std::string_view text) : markup_(ReplaceControls(text, [](char32_t) { return " "; }, "\n")) {
  absl::StrReplaceAll({{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}}, &markup_);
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
