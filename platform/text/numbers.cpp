#include "platform/text/numbers.h"

#include <fmt/core.h>

#include <charconv>
#include <limits>
#include <optional>
#include <string>

#include "engine/text/input_error.h"
#include "engine/text/names.h"
#include "platform/text/words.h"

namespace carcsim {
namespace {

// Its value is the digits times ten to the exponent.
struct Decimal {
  bool negative = false;
  std::string digits;
  int exponent = 0;
};

bool AllDigits(std::string_view text) { return text.find_first_not_of("0123456789") == std::string_view::npos; }

template <typename T, typename... Base>
std::optional<T> WholeTextAs(std::string_view text, Base... base) {
  T number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base...);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

// Separators must stand between groups of three, so that "1,5" is never read as fifteen.
std::optional<std::string> WithoutSeparators(std::string_view text) {
  const size_t first = text.find_first_of(",_' ");
  if (first == std::string_view::npos) return std::string(text);
  if (first == 0 || first > 3 || text[0] == '0' || (text.size() - first) % 4 != 0) return std::nullopt;
  std::string digits(text.substr(0, first));
  for (size_t at = first; at < text.size(); at += 4) {
    if (text[at] != text[first]) return std::nullopt;
    digits += text.substr(at + 1, 3);
  }
  return digits;
}

// Removes "k", "m", "g" or "e6" from the end of `text`.
std::optional<int> TakeExponent(std::string_view& text) {
  const size_t letter = text.find_first_of("ekmg");
  if (letter == std::string_view::npos) return 0;
  std::string_view suffix = text.substr(letter);
  text = Trim(text.substr(0, letter));
  if (suffix == "k") return 3;
  if (suffix == "m") return 6;
  if (suffix == "g") return 9;
  if (!suffix.starts_with('e')) return std::nullopt;
  suffix.remove_prefix(suffix.starts_with("e+") ? 2 : 1);
  return WholeTextAs<int16_t>(suffix);
}

std::optional<Decimal> ReadDecimal(std::string_view typed) {
  const std::string lower = Lowercase(Trim(typed));
  std::string_view text = lower;
  Decimal number{.negative = text.starts_with('-')};
  if (number.negative || text.starts_with('+')) text.remove_prefix(1);
  const std::optional<int> exponent = TakeExponent(text);
  const size_t point = text.find('.');
  const std::string_view fraction = point == std::string_view::npos ? "" : text.substr(point + 1);
  const std::optional<std::string> whole = WithoutSeparators(text.substr(0, point));
  if (!exponent || !whole) return std::nullopt;
  number.digits = *whole + std::string(fraction);
  if (number.digits.empty() || !AllDigits(number.digits)) return std::nullopt;
  if (*exponent == 0 && fraction.size() == 3 && !whole->empty() && whole->size() <= 3 && whole->front() != '0') {
    throw InputError(fmt::format("{} is ambiguous: write a whole number without a point, such as {} or {}",
                                 Quote(typed), *whole, number.digits));
  }
  number.exponent = *exponent - static_cast<int>(fraction.size());
  return number;
}

// Nothing if it has a fraction or is too large.
std::optional<uint64_t> WholeMagnitude(Decimal number) {
  if (number.digits.find_first_not_of('0') == std::string::npos) return 0;
  for (; number.exponent < 0 && number.digits.back() == '0'; ++number.exponent) number.digits.pop_back();
  if (number.exponent < 0) return std::nullopt;
  return WholeTextAs<uint64_t>(number.digits.append(number.exponent, '0'));
}

}  // namespace

int64_t ParseInteger(std::string_view text, Range<int64_t> range) {
  const std::optional<Decimal> number = ReadDecimal(text);
  const std::optional<uint64_t> magnitude = number ? WholeMagnitude(*number) : std::nullopt;
  if (magnitude && *magnitude <= static_cast<uint64_t>(std::numeric_limits<int64_t>::max())) {
    const int64_t value = static_cast<int64_t>(*magnitude) * (number->negative ? -1 : 1);
    if (value >= range.lowest && value <= range.highest) return value;
  }
  throw InputError(
      fmt::format("expected a whole number from {} to {}, not {}", range.lowest, range.highest, Quote(text)));
}

uint64_t ParseUnsigned(std::string_view text) {
  const std::string lower = Lowercase(Trim(text));
  std::optional<uint64_t> value;
  if (lower.starts_with("0x")) {
    value = WholeTextAs<uint64_t>(std::string_view(lower).substr(2), 16);
  } else if (const std::optional<Decimal> number = ReadDecimal(text); number && !number->negative) {
    value = WholeMagnitude(*number);
  }
  if (value) return *value;
  throw InputError(
      fmt::format("expected a whole number from 0 to {}, not {}", std::numeric_limits<uint64_t>::max(), Quote(text)));
}

double ParseReal(std::string_view text, Range<double> range) {
  std::string_view digits = Trim(text);
  const bool percent = digits.ends_with('%');
  if (percent) digits = Trim(digits.substr(0, digits.size() - 1));
  if (digits.starts_with('+')) digits.remove_prefix(1);
  if (const std::optional<double> number = WholeTextAs<double>(digits)) {
    const double value = percent ? *number / 100 : *number;
    if (value >= range.lowest && value <= range.highest) return value;
  }
  const std::string_view hint = text.find(',') != std::string_view::npos ? " (the decimal sign is a point)" : "";
  throw InputError(
      fmt::format("expected a number from {} to {}, not {}{}", range.lowest, range.highest, Quote(text), hint));
}

}  // namespace carcsim
