// The cheapest job there is: the base game between random bots.
#pragma once

#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <vector>

#include "tests/support/process.h"

namespace carcsim {

// Bots in `more` are seated after the first one.
inline std::vector<std::string> QuickJob(std::vector<std::string> more) {
  more.insert(more.begin(), {"run", "--expansions", "base", "--bots", "random"});
  return more;
}

inline nlohmann::json QuickResult(std::vector<std::string> more) {
  more.insert(more.end(), {"--format", "json"});
  const Finished run = RunCarcsim(QuickJob(more));
  if (run.status != 0) throw std::runtime_error(run.err);
  return nlohmann::json::parse(run.out);
}

}  // namespace carcsim
