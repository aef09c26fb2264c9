#include "cli/flags/format.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <span>

#include "engine/text/input_error.h"
#include "engine/text/names.h"

namespace carcsim {

void DeclareFormat(Flags& flags, Format& target, Format last) {
  static constexpr std::array<std::string_view, 3> kNames = {"text", "json", "csv"};
  const auto names = std::span(kNames).first(static_cast<size_t>(last) + 1);
  flags.Value("--format", fmt::to_string(fmt::join(names, "|")), "How to print the result (text)",
              [&target, names](const std::string& name) {
                const std::optional<size_t> index = FindName(name, names);
                if (!index) throw InputError(fmt::format("expected {}, not {}", fmt::join(names, " or "), Quote(name)));
                target = static_cast<Format>(*index);
              });
}

}  // namespace carcsim
