// Improves `heuristic`'s defaults in place. docs/bots.md has the method.
#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "tests/benchmarks/defaults/duel.h"
#include "tests/benchmarks/defaults/row_fitter.h"
#include "tests/benchmarks/defaults/tuner.h"

int main(int count, char** words) try {
  using carcsim::heuristic::Defaults;
  const std::vector<std::string> arguments(words + 1, words + count);
  if (arguments.size() < 4 || (arguments[1] != "measure" && arguments[1] != "tune")) {
    throw std::invalid_argument("usage: fit_defaults DEFAULTS.JSON measure|tune TILES-FOR-EACH-ROW SEED [ROW...]");
  }
  const std::string& path = arguments[0];
  const int tiles = std::max(std::stoi(arguments[2]), 1);
  const uint64_t seed = std::stoull(arguments[3]);
  const auto wanted = std::span(arguments).subspan(4);

  std::stringstream text;
  text << std::ifstream(path).rdbuf();
  Defaults defaults = Defaults::Parse(text.str());
  for (const std::string& name : wanted) {
    const auto is_named = [&](const auto& row) { return row.name == name; };
    if (std::ranges::none_of(defaults.rows, is_named)) throw std::invalid_argument("there is no row " + name);
  }
  std::vector<size_t> rows;
  for (size_t row = 0; row < defaults.rows.size(); ++row) {
    if (wanted.empty() || std::ranges::count(wanted, defaults.rows[row].name) > 0) rows.push_back(row);
  }

  if (arguments[1] == "tune") {
    carcsim::Tune(defaults, rows, static_cast<int>(rows.size() * tiles / carcsim::kTilesInDuel), seed);
    std::ofstream(path) << defaults.Json();
    return 0;
  }
  for (const size_t row : rows) {
    fmt::print("{}: ", defaults.rows[row].name);
    carcsim::RowFitter(defaults, row, carcsim::MixInto(seed, row)).Measure(tiles);
    fmt::print("\n");
    std::fflush(stdout);
    std::ofstream(path) << defaults.Json();
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
