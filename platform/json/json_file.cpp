#include "platform/json/json_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <nlohmann/json.hpp>

#include "engine/text/names.h"
#include "engine/text/printable.h"
#include "platform/system/text_file.h"
#include "platform/text/words.h"

namespace carcsim {
namespace {

constexpr size_t kDeepestJson = 64;
constexpr size_t kLongestJsonCause = 160;
// An object finds a key by going through all of them.
constexpr size_t kMaxJsonKeys = 20'000;
// These keep a document under about 2 GB of memory. 256 MiB of our own results have some 22 million values, of which
// 1.5 million are the costly ones: objects, lists and strings.
constexpr size_t kMaxJsonValues = 24'000'000, kMaxCostlyJsonValues = 4'000'000;
// The library keeps several copies of what it has read since the last value, blanks and comments included.
constexpr size_t kLongestJsonToken = 16 * kMebibyte;

// Builds the document in one pass. The library's own builder has no limits, and takes quadratic time over an object.
class JsonReader : public Json::json_sax_t {
 public:
  JsonReader(std::string_view text, const std::string& path) : text_(text), path_(path) {}

  Json Read() && {
    Json::sax_parse(Cursor{this, 0}, Cursor{this, text_.size()}, this, Json::input_format_t::json, /*strict=*/true,
                    /*ignore_comments=*/true);
    return std::move(document_);
  }

  bool null() override { return Add(nullptr); }
  bool boolean(bool value) override { return Add(value); }
  bool number_integer(int64_t value) override { return Add(value); }
  bool number_unsigned(uint64_t value) override { return Add(value); }
  bool number_float(double value, const std::string& /*text*/) override { return Add(value); }
  bool string(std::string& value) override { return Add(value); }
  bool binary(Json::binary_t& /*value*/) override { return false; }
  bool start_object(size_t /*size*/) override { return Open(); }
  bool start_array(size_t /*size*/) override { return Open(); }

  bool key(std::string& name) override {
    OpenValue& object = open_.back();
    if (!object.places.emplace(name, object.values.size()).second) {
      throw Fault(position_, fmt::format("{} is given twice", Quote(name)));
    }
    RequireAtMost(object.places.size(), kMaxJsonKeys, "keys in an object");
    return true;
  }

  bool end_array() override { return Add(Close().values); }

  bool end_object() override {
    OpenValue closed = Close();
    std::vector<const std::string*> keys(closed.values.size());
    for (const auto& [name, place] : closed.places) keys[place] = &name;
    Json object = Json::object();
    object.get_ref<Json::object_t&>().reserve(keys.size());  // Growing would copy the members, with all that they hold.
    for (size_t place = 0; place < keys.size(); ++place)
      AppendMember(object, *keys[place], std::move(closed.values[place]));
    return Add(std::move(object));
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
  struct OpenValue {
    Json::array_t values;
    std::map<std::string, size_t> places;  // Of an object's keys, in `values`.
  };

  // Tells the reader how far the library has read, which that says only of its own errors.
  struct Cursor {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    char operator*() const { return reader->text_[at]; }
    Cursor& operator++() {
      reader->position_ = ++at;
      reader->RequireAtMost(at - reader->last_value_end_, kLongestJsonToken, "bytes between two values");
      return *this;
    }
    bool operator==(const Cursor&) const = default;

    JsonReader* reader;
    size_t at;
  };

  JsonError Fault(size_t position, const std::string& cause) const {
    return {path_, 1 + static_cast<int>(std::ranges::count(text_.substr(0, position - 1), '\n')), cause};
  }

  void RequireAtMost(size_t count, size_t limit, const char* what) const {
    if (count > limit) throw Fault(position_, fmt::format("more than {} {}, which is the limit", limit, what));
  }

  bool Add(Json value) {
    RequireAtMost(++values_, kMaxJsonValues, "values");
    costly_values_ += value.is_structured() || value.is_string();
    RequireAtMost(costly_values_, kMaxCostlyJsonValues, "objects, lists and strings");
    last_value_end_ = position_;
    (open_.empty() ? document_ : open_.back().values.emplace_back()) = std::move(value);
    return true;
  }

  bool Open() {
    open_.emplace_back();
    if (open_.size() <= kDeepestJson) return true;
    throw Fault(position_, fmt::format("nested more than {} deep, which is the limit", kDeepestJson));
  }

  OpenValue Close() {
    OpenValue closed = std::move(open_.back());
    open_.pop_back();
    return closed;
  }

  std::string_view text_;
  const std::string& path_;
  size_t position_ = 0, last_value_end_ = 0, values_ = 0, costly_values_ = 0;
  std::vector<OpenValue> open_;
  Json document_;
};

}  // namespace

JsonError::JsonError(const std::string& path, int line, const std::string& cause)
    : InputError(fmt::format("{}:{}: {}", path, line, cause)),
      line_(line),
      cause_at_(fmt::format("{}:{}: ", path, line).size()) {}

Json ParseJson(std::string_view text, const std::string& path) {
  if (Trim(text).empty()) throw JsonError(path, 1, "the file is empty");
  return JsonReader(text, path).Read();
}

}  // namespace carcsim
