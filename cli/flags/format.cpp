#include "cli/flags/format.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <span>

#include "engine/text/input_error.h"
#include "engine/text/names.h"

namespace carcsim {

void DeclareFormat(Flags& flags, Format& target) {
  static constexpr std::array<std::string_view, 3> kNames = {"text", "json", "csv"};
  flags.Value("--format", "text|json|csv", "How to print the result (text)", [&target](const std::string& name) {
    const std::optional<size_t> index = FindName(name, kNames);
    if (!index) throw InputError("expected text or json or csv, not " + Quote(name));
    target = static_cast<Format>(*index);
  });
}

}  // namespace carcsim
