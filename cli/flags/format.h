#pragma once

#include <cstdint>

#include "cli/flags/flags.h"

namespace carcsim {

enum class Format : uint8_t { kText, kJson, kCsv };

// `--format`, with the formats up to `last`: kJson where the result is no table.
void DeclareFormat(Flags& flags, Format& target, Format last = Format::kCsv);

}  // namespace carcsim
