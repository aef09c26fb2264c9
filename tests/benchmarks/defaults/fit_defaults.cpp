// Improves `heuristic`'s defaults in place. docs/bots.md has the method.
#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "tests/benchmarks/defaults/mix_rows.h"
#include "tests/benchmarks/defaults/row_fitter.h"
#include "tests/benchmarks/defaults/tuner.h"

int main(int count, char** words) try {
  using carcsim::heuristic::Defaults;
  using carcsim::heuristic::DefaultsRow;
  const std::vector<std::string> arguments(words + 1, words + count);
  if (arguments.size() < 4 || (arguments[1] != "measure" && arguments[1] != "tune")) {
    throw std::invalid_argument(
        "usage: fit_defaults DEFAULTS.JSON (measure TILES-FOR-EACH-ROW | tune DUELS) SEED [ROW | mixes]...");
  }
  const std::string& path = arguments[0];
  const int amount = std::max(std::stoi(arguments[2]), 1);
  const uint64_t seed = std::stoull(arguments[3]);
  const auto wanted = std::span(arguments).subspan(4);

  std::stringstream text;
  text << std::ifstream(path).rdbuf();
  Defaults defaults = Defaults::Parse(text.str());
  carcsim::AddRowsForMixes(defaults);
  const auto save = [&](Defaults fitted) {
    carcsim::DropEmptyRowsForMixes(fitted);
    std::ofstream(path) << fitted.Json();
  };

  const auto is_named = [](const DefaultsRow& row, const std::string& name) {
    return name == "mixes" ? carcsim::IsForMixes(row) : row.name == name;
  };
  for (const std::string& name : wanted) {
    if (std::ranges::none_of(defaults.rows, [&](const DefaultsRow& row) { return is_named(row, name); }))
      throw std::invalid_argument("there is no row " + name);
  }
  std::vector<size_t> rows;
  for (size_t row = 0; row < defaults.rows.size(); ++row) {
    const auto names_it = [&](const std::string& name) { return is_named(defaults.rows[row], name); };
    if (wanted.empty() || std::ranges::any_of(wanted, names_it)) rows.push_back(row);
  }

  if (arguments[1] == "tune") {
    carcsim::Tune(defaults, rows, amount, seed, save);
    return 0;
  }
  for (const size_t row : rows) {
    if (carcsim::IsForMixes(defaults.rows[row])) continue;
    fmt::print("{}: ", defaults.rows[row].name);
    carcsim::RowFitter(defaults, row, carcsim::MixInto(seed, row)).Measure(amount);
    fmt::print("\n");
    std::fflush(stdout);
    save(defaults);
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
