#include "cli/input/json_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "cli/input/words.h"
#include "cli/output/terminal.h"
#include "engine/text/names.h"

namespace carcsim {
namespace {

constexpr size_t kDeepestJson = 64;
constexpr size_t kLongestJsonCause = 160;
// An object finds its keys one by one, so a huge one would take minutes to read.
constexpr size_t kMostJsonKeys = 20'000;

// A first pass, which builds nothing.
class JsonLimits : public Json::json_sax_t {
 public:
  JsonLimits(std::string_view text, const std::string& path) : text_(text), stream_(std::string(text)), path_(path) {}

  void Check() {
    Json::sax_parse(stream_, this, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
  }

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(int64_t /*value*/) override { return true; }
  bool number_unsigned(uint64_t /*value*/) override { return true; }
  bool number_float(double /*value*/, const std::string& /*text*/) override { return true; }
  bool string(std::string& /*value*/) override { return true; }
  bool binary(Json::binary_t& /*value*/) override { return true; }
  bool start_object(size_t /*size*/) override { return Open(); }
  bool start_array(size_t /*size*/) override { return Open(); }
  bool end_object() override { return Close(); }
  bool end_array() override { return Close(); }

  bool key(std::string& name) override {
    if (!keys_.back().insert(name).second) throw Fault(Position(), fmt::format("{} is given twice", Quote(name)));
    if (keys_.back().size() <= kMostJsonKeys) return true;
    throw Fault(Position(), fmt::format("an object has more than {} keys, which is the limit", kMostJsonKeys));
  }

  bool parse_error(size_t position, const std::string& /*token*/, const Json::exception& error) override {
    if (position > text_.size()) throw Fault(position, "the JSON is cut short");
    const std::string_view message = error.what();
    const size_t dash = message.find(" - ");
    const std::string_view cause = message.substr(dash == std::string_view::npos ? message.find(']') + 2 : dash + 3);
    const size_t column = position - 1 - text_.substr(0, position - 1).rfind('\n');
    throw Fault(position,
                fmt::format("not JSON: {} (column {})", Printable(cause.substr(0, kLongestJsonCause)), column));
  }

 private:
  // How many bytes the library has read, which it tells only of its own errors.
  size_t Position() { return stream_.tellg(); }

  JsonError Fault(size_t position, const std::string& cause) const {
    return {path_, 1 + static_cast<int>(std::ranges::count(text_.substr(0, position - 1), '\n')), cause};
  }

  bool Open() {
    keys_.emplace_back();
    if (keys_.size() <= kDeepestJson) return true;
    throw Fault(Position(), fmt::format("nested more than {} deep, which is the limit", kDeepestJson));
  }

  bool Close() {
    keys_.pop_back();
    return true;
  }

  std::string_view text_;
  std::istringstream stream_;
  const std::string& path_;
  std::vector<std::set<std::string>> keys_;  // So far, of each object or array that is open.
};

}  // namespace

JsonError::JsonError(const std::string& path, int line, const std::string& cause)
    : InputError(fmt::format("{}:{}: {}", path, line, cause)),
      line_(line),
      cause_at_(fmt::format("{}:{}: ", path, line).size()) {}

Json ParseJson(std::string_view text, const std::string& path) {
  if (Trim(text).empty()) throw JsonError(path, 1, "the file is empty");
  JsonLimits(text, path).Check();
  return Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
}

}  // namespace carcsim
