// JSON without the library's large header. Files that build or read values include <nlohmann/json.hpp> themselves.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace carcsim {

using Json = nlohmann::ordered_json;

// Indented, with arrays and short objects of plain values on one line, and a last newline. Bytes that are not UTF-8 are
// replaced, and control characters escaped.
std::string JsonText(const Json& value);

// For a key that the object is known not to have. The library would first compare it with all the others.
void AppendMember(Json& object, std::string key, Json value);

}  // namespace carcsim
