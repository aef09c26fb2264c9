// Tables, as aligned text or as CSV.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace carcsim {

enum class Align : uint8_t { kLeft, kRight };

class TextTable {
 public:
  struct Column {
    std::string heading;
    Align align = Align::kRight;
  };

  explicit TextTable(std::vector<Column> columns) : columns_(std::move(columns)) {}

  // Missing cells at the end are empty.
  void AddRow(std::vector<std::string> cells);

  std::string Text() const;
  std::string Csv() const;

 private:
  std::vector<std::string> Headings() const;

  std::vector<Column> columns_;
  std::vector<std::vector<std::string>> rows_;
};

// Quoted where needed. Text that a spreadsheet would run as a formula, such as =1+1, gets an apostrophe in front.
std::string CsvCell(std::string_view text);
std::string CsvLine(std::span<const std::string> cells);

// 1,234,567
std::string WithCommas(uint64_t count);

}  // namespace carcsim
