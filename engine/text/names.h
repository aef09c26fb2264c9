// Finding names as people type them.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace carcsim {

// Lower-case letters and digits only, without the word "and": "Inns & Cathedrals" and "inns_and_cathedrals" fold alike.
std::string FoldName(std::string_view name);

std::optional<size_t> FindName(std::string_view given, std::span<const std::string_view> names);

// "unknown bot 'gredy'; did you mean 'greedy'?"
std::string UnknownNameMessage(std::string_view kind, std::string_view given, std::span<const std::string_view> names);

// The index of `given`, or an InputError with the message above.
size_t RequireName(std::string_view kind, std::string_view given, std::span<const std::string_view> names);

// Users' text for a message: quoted, cut to a line's length, with control characters replaced.
std::string Quote(std::string_view text);

}  // namespace carcsim
