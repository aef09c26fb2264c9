// The one door from a result's JSON back to its type. Figures are worked out again from the tallies or the position,
// where a result has those. Release 1.0 stored no request for a tournament, sweep or tuning, so that is then rebuilt.
#pragma once

#include <string>
#include <string_view>

#include "studies/results.h"

namespace carcsim {

// These throw an InputError that starts with `path`, for what is no result, is damaged, or is of a later format.
AnyResult ReadResult(const std::string& path);
AnyResult ParseResult(std::string_view text, const std::string& path);

// Whether the file holds a partial result of the same job as the JSON text `result`, with no more games.
bool Supersedes(std::string_view result, const std::string& path);

}  // namespace carcsim
