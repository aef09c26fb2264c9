#include "platform/json/json.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/text/printable.h"

namespace carcsim {
namespace {

constexpr size_t kLongestFlatObject = 100;

std::string OnOneLine(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

void AppendJson(std::string& text, const Json& value, const std::string& indent) {
  if (!value.is_structured() || value.empty()) {
    text += OnOneLine(value);
    return;
  }
  const bool flat = std::ranges::none_of(value, &Json::is_structured) &&
                    (value.is_array() || indent.size() + OnOneLine(value).size() <= kLongestFlatObject);
  const std::string inner = indent + "  ";
  text += value.is_array() ? '[' : '{';
  for (auto item = value.begin(); item != value.end(); ++item) {
    if (item != value.begin()) text += flat ? ", " : ",";
    if (!flat) text += "\n" + inner;
    if (value.is_object()) text += OnOneLine(item.key()) + ": ";
    AppendJson(text, *item, inner);
  }
  if (!flat) text += "\n" + indent;
  text += value.is_array() ? ']' : '}';
}

}  // namespace

std::string JsonText(const Json& value) {
  std::string text;
  AppendJson(text, value, "");
  return EscapeControls(text, "\n") + "\n";  // The library leaves those above U+001F as they are.
}

void AppendMember(Json& object, std::string key, Json value) {
  object.get_ref<Json::object_t&>().emplace_back(std::move(key), std::move(value));
}

}  // namespace carcsim
