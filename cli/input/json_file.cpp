#include "cli/input/json_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/input/words.h"
#include "cli/output/terminal.h"
#include "engine/text/input_error.h"

namespace carcsim {
namespace {

constexpr int kDeepestJson = 64;
constexpr size_t kLongestJsonCause = 160;
// An object finds its keys one by one, so a huge one would take minutes to read.
constexpr int kMostJsonKeys = 20'000;

// A first pass, which builds nothing.
class JsonLimits : public Json::json_sax_t {
 public:
  JsonLimits(std::string_view text, const std::string& path) : text_(text), path_(path) {}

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

  bool key(std::string& /*name*/) override {
    if (++keys_.back() <= kMostJsonKeys) return true;
    throw InputError(fmt::format("{}: an object has more than {} keys, which is the limit", path_, kMostJsonKeys));
  }

  bool parse_error(size_t position, const std::string& /*token*/, const Json::exception& error) override {
    const auto line = 1 + std::ranges::count(text_.substr(0, position - 1), '\n');
    if (position > text_.size()) throw InputError(fmt::format("{}:{}: the JSON is cut short", path_, line));
    const std::string_view message = error.what();
    const size_t dash = message.find(" - ");
    const std::string_view cause = message.substr(dash == std::string_view::npos ? message.find(']') + 2 : dash + 3);
    throw InputError(fmt::format("{}:{}: not JSON: {}", path_, line, Printable(cause.substr(0, kLongestJsonCause))));
  }

 private:
  bool Open() {
    keys_.push_back(0);
    if (keys_.size() <= kDeepestJson) return true;
    throw InputError(fmt::format("{}: nested more than {} deep, which is the limit", path_, kDeepestJson));
  }

  bool Close() {
    keys_.pop_back();
    return true;
  }

  std::string_view text_;
  const std::string& path_;
  std::vector<int> keys_;  // So far, of each object or array that is open.
};

}  // namespace

Json ParseJson(std::string_view text, const std::string& path) {
  if (Trim(text).empty()) throw InputError(fmt::format("{}: the file is empty", path));
  JsonLimits limits(text, path);
  Json::sax_parse(text, &limits);
  return Json::parse(text);
}

}  // namespace carcsim
