// The flag `--format`.
#pragma once

#include <cstdint>

#include "cli/flags/flags.h"

namespace carcsim {

enum class Format : uint8_t { kText, kJson, kCsv };

void DeclareFormat(Flags& flags, Format& target);

}  // namespace carcsim
