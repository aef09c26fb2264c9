#include "platform/system/text_table.h"

#include <algorithm>
#include <charconv>

#include "platform/system/terminal.h"

namespace carcsim {
namespace {

size_t ShownWidth(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

bool IsSignedNumber(std::string_view text) {
  text.remove_prefix(1);
  double number = 0;
  return !text.empty() && text[0] >= '0' && text[0] <= '9' &&
         std::from_chars(text.data(), text.data() + text.size(), number).ptr == text.data() + text.size();
}

bool LooksLikeFormula(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  if (text.starts_with('+') || text.starts_with('-')) return !IsSignedNumber(text);
  return text.find_first_of("=@\t\r") == 0;
}

}  // namespace

void TextTable::AddRow(std::vector<std::string> cells) {
  cells.resize(columns_.size());
  rows_.push_back(std::move(cells));
}

std::vector<std::string> TextTable::Headings() const {
  std::vector<std::string> headings(columns_.size());
  std::ranges::transform(columns_, headings.begin(), &Column::heading);
  return headings;
}

std::string TextTable::Text() const {
  std::vector<size_t> widths(columns_.size());
  for (size_t i = 0; i < columns_.size(); ++i) {
    widths[i] = ShownWidth(columns_[i].heading);
    for (const auto& row : rows_) widths[i] = std::max(widths[i], ShownWidth(row[i]));
  }
  const auto line = [&](const std::vector<std::string>& cells) {
    std::string text;
    for (size_t i = 0; i < cells.size(); ++i) {
      const std::string padding(widths[i] - ShownWidth(cells[i]), ' ');
      text += columns_[i].align == Align::kLeft ? Printable(cells[i]) + padding : padding + Printable(cells[i]);
      text += "  ";
    }
    return text.erase(text.find_last_not_of(' ') + 1);
  };
  std::string text = Styled(line(Headings()), Style::kBold) + "\n";
  for (const auto& row : rows_) text += line(row) + "\n";
  return text;
}

std::string TextTable::Csv() const {
  std::string text = CsvLine(Headings());
  for (const auto& row : rows_) text += CsvLine(row);
  return text;
}

std::string CsvCell(std::string_view text) {
  std::string cell = LooksLikeFormula(text) ? "'" : "";
  for (const char letter : EscapeControls(text, "\t\n")) cell.append(letter == '"' ? 2 : 1, letter);
  return cell.find_first_of(",;\"\t\n") == std::string::npos ? cell : "\"" + cell + "\"";
}

std::string CsvLine(std::span<const std::string> cells) {
  std::string line;
  for (const std::string& cell : cells) line += (&cell == cells.data() ? "" : ",") + CsvCell(cell);
  return line + "\n";
}

std::string WithCommas(uint64_t count) {
  std::string digits = std::to_string(count);
  for (size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, ",");
  return digits;
}

}  // namespace carcsim
