#include "platform/json/message_json.h"

#include <google/protobuf/util/json_util.h>

#include <map>
#include <nlohmann/json.hpp>

#include "engine/text/input_error.h"
#include "platform/system/terminal.h"

namespace carcsim {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

constexpr size_t kLongestProtobufCause = 200;
constexpr int64_t kLargestExact = int64_t{1} << 53;

// `index` is for a repeated field.
Json FieldValueJson(const Message& message, const FieldDescriptor* field, int index = 0) {
  using google::protobuf::Reflection;
  const Reflection& reflection = *message.GetReflection();
  const auto get = [&](auto single, auto repeated) -> decltype(auto) {
    return field->is_repeated() ? (reflection.*repeated)(message, field, index) : (reflection.*single)(message, field);
  };
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_INT32: return get(&Reflection::GetInt32, &Reflection::GetRepeatedInt32);
    case FieldDescriptor::CPPTYPE_UINT32: return get(&Reflection::GetUInt32, &Reflection::GetRepeatedUInt32);
    case FieldDescriptor::CPPTYPE_INT64: return ExactJson(get(&Reflection::GetInt64, &Reflection::GetRepeatedInt64));
    case FieldDescriptor::CPPTYPE_UINT64: return ExactJson(get(&Reflection::GetUInt64, &Reflection::GetRepeatedUInt64));
    case FieldDescriptor::CPPTYPE_DOUBLE: return get(&Reflection::GetDouble, &Reflection::GetRepeatedDouble);
    case FieldDescriptor::CPPTYPE_FLOAT: return get(&Reflection::GetFloat, &Reflection::GetRepeatedFloat);
    case FieldDescriptor::CPPTYPE_BOOL: return get(&Reflection::GetBool, &Reflection::GetRepeatedBool);
    case FieldDescriptor::CPPTYPE_STRING: return get(&Reflection::GetString, &Reflection::GetRepeatedString);
    case FieldDescriptor::CPPTYPE_ENUM:
      return std::string(get(&Reflection::GetEnum, &Reflection::GetRepeatedEnum)->name());
    case FieldDescriptor::CPPTYPE_MESSAGE: break;
  }
  return MessageJson(field->is_repeated() ? reflection.GetRepeatedMessage(message, field, index)
                                          : reflection.GetMessage(message, field));
}

Json MapFieldJson(const Message& message, const FieldDescriptor* field) {
  std::map<Json, Json> sorted;
  for (int i = 0; i < message.GetReflection()->FieldSize(message, field); ++i) {
    const Message& entry = message.GetReflection()->GetRepeatedMessage(message, field, i);
    sorted[FieldValueJson(entry, field->message_type()->map_key())] =
        FieldValueJson(entry, field->message_type()->map_value());
  }
  Json object = Json::object();
  for (auto& [key, value] : sorted) {
    AppendMember(object, key.is_string() ? key.get<std::string>() : key.dump(), std::move(value));
  }
  return object;
}

}  // namespace

Json MessageJson(const Message& message) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  Json object = Json::object();
  for (int number = 0; number < message.GetDescriptor()->field_count(); ++number) {
    const FieldDescriptor* field = message.GetDescriptor()->field(number);
    const std::string name(field->name());
    if (field->is_map()) {
      object[name] = MapFieldJson(message, field);
    } else if (field->is_repeated()) {
      Json& items = object[name] = Json::array();
      for (int i = 0; i < reflection.FieldSize(message, field); ++i) items.push_back(FieldValueJson(message, field, i));
    } else if (!field->has_presence() || reflection.HasField(message, field)) {
      object[name] = FieldValueJson(message, field);
    }
  }
  return object;
}

void ReadMessage(const Json& json, Message& message) {
  const auto status = google::protobuf::util::JsonStringToMessage(json.dump(), &message);
  if (!status.ok()) throw InputError(Printable(std::string(status.message()).substr(0, kLongestProtobufCause)));
}

Json ExactJson(int64_t value) {
  return value <= kLargestExact && value >= -kLargestExact ? Json(value) : Json(std::to_string(value));
}
Json ExactJson(uint64_t value) { return value <= kLargestExact ? Json(value) : Json(std::to_string(value)); }

}  // namespace carcsim
