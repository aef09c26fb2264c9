#include "report/html/page.h"

#include <cctype>

#include "report/html/assets.h"

namespace carcsim {
namespace {

std::string PercentEncoded(std::string_view text) {
  std::string encoded;
  for (const unsigned char letter : text) {
    encoded += std::isalnum(letter) ? std::string(1, letter) : fmt::format("%{:02X}", letter);
  }
  return encoded;
}

// Lines may break at a flag's hyphens, where a reader would take them for two words.
Html CommandInWords(std::string_view command) {
  constexpr size_t kLongestUnbroken = 28;
  Html words;
  while (!command.empty()) {
    const std::string_view word = command.substr(0, command.find(' '));
    words += word.size() <= kLongestUnbroken ? Markup("<span>{}</span>", word) : word;
    if (word.size() < command.size()) words += " ";
    command.remove_prefix(std::min(word.size() + 1, command.size()));
  }
  return words;
}

// Keeps each figure on one line with its error.
std::string WithUnbrokenFigures(std::string text) {
  constexpr std::string_view kLoose = " ± ";
  for (size_t at = 0; (at = text.find(kLoose, at)) != std::string::npos;)
    text.replace(at, kLoose.size(), "\u00a0±\u00a0");
  return text;
}

}  // namespace

void Page::AddHighlight(const Html& figure, const Html& meaning) {
  highlights += Markup("<div><dt>{}</dt><dd>{}</dd></div>", meaning, figure);
}

void Page::AddSection(const Html& heading, const Html& explanation, const Html& content) {
  body += Markup("<section><h2>{}</h2>{}\n{}</section>\n", heading,
                 explanation.empty() ? Html() : Markup("<p class='note'>{}</p>", explanation), content);
}

std::string Page::Document() const {
  Html opening = Markup("<p class='kind'><b>carcsim</b> {}</p>\n<h1>{}</h1>\n<p class='setting'>{}</p>\n", kind,
                        WithUnbrokenFigures(answer), setting);
  for (const std::string& notice : notices) opening += Markup("<p class='notice'>{}</p>\n", notice);
  if (!highlights.empty()) opening += Markup("<dl class='highlights'>{}</dl>\n", highlights);
  return Markup(R"(<!DOCTYPE html>
<html lang='en'>
<head>
<meta charset='utf-8'>
<meta http-equiv='Content-Security-Policy' content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<meta name='viewport' content='width=device-width, initial-scale=1'>
<title>{}</title>
<style>{}</style>
</head>
<body>
<header>{}</header>
<main>
{}</main>
<footer><h2>To reproduce this</h2><p class='note'>{}</p>{}<pre id='command'>{}</pre></footer>
</body>
</html>
)",
                answer, StyleSheet(), opening, body, provenance, needs, CommandInWords(command))
      .markup();
}

Html Panel(const Html& heading, const Html& content) { return Markup("<div><h3>{}</h3>{}</div>\n", heading, content); }

Html Panels(const Html& panels) { return Markup("<div class='panels'>{}</div>", panels); }

HtmlTable::HtmlTable(const std::vector<Html>& headings) {
  for (const Html& heading : headings) head_ += Markup("<th scope='col'>{}</th>", heading);
}

void HtmlTable::AddRow(const std::vector<Html>& cells) {
  Html row;
  for (const Html& cell : cells) {
    row += row.empty() ? Markup("<th scope='row'>{}</th>", cell) : Markup("<td>{}</td>", cell);
  }
  rows_ += Markup("<tr>{}</tr>\n", row);
}

Html HtmlTable::Draw() const {
  return Markup("<div class='wide' tabindex='0'><table><thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>",
                head_, rows_);
}

Html AttachedFile(const std::string& name, const std::string& text) {
  return Markup(
      "<details><summary>The command reads <a download='{0}' href='data:text/plain,{1}'>{0}</a>, which this page "
      "holds.</summary><pre id='attached'>{2}</pre></details>",
      name, PercentEncoded(text), text);
}

}  // namespace carcsim
