// Result files. Each holds the figures for people and scripts, and the job and tally from which those are derived. Only
// the latter are read back.
#pragma once

#include <string>
#include <string_view>

#include "analysis/intervals.h"
#include "carcsim/v1/result.pb.h"
#include "platform/json/json.h"

namespace carcsim {

inline constexpr int kResultFormatVersion = 1;

// Its `kind` is "run". A study may change that, and add keys of its own.
Json ResultJson(const v1::Result& result);

// Sets `key` to the value, and `key`_interval to [low, high] or null.
void PutEstimate(Json& object, const std::string& key, const Estimate& estimate);

// The JSON of a result file of any kind, with its format version checked. Throws InputError.
Json ReadResultFile(const std::string& path);

// Throws an InputError, which starts with `path`, unless the job is valid and the tally fits both it and the digest.
v1::Result ResultOfJson(const Json& json, const std::string& path);
v1::Result CheckedResult(const Json& json);  // The same, without the path.

// Whether the file holds a partial result of the same job as the JSON text `result`, with no more games.
bool Supersedes(std::string_view result, const std::string& path);

}  // namespace carcsim
