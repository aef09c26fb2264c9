#pragma once

#include <string>
#include <string_view>

#include "cli/output/json.h"

namespace carcsim {

// Throws an InputError, with `path` and the line, for what is not JSON or is nested more than 64 deep.
Json ParseJson(std::string_view text, const std::string& path);

}  // namespace carcsim
