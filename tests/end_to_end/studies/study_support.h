// Running studies as a user does, here and on a coordinator.
#pragma once

#include <list>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <vector>

#include "tests/support/process.h"

namespace carcsim {

using Words = std::vector<std::string>;

inline Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

// The command of scripted_bot.py.
inline std::string ScriptedBot(const std::string& manner) {
  return "/usr/bin/python3 -S '" CARCSIM_SOURCE_DIR "/tests/end_to_end/studies/scripted_bot.py' " + manner;
}

inline nlohmann::json JsonOf(const Words& command, const ProcessOptions& options = {}) {
  const Finished run = RunCarcsim(command + Words{"--format", "json"}, options);
  if (run.status != 0) throw std::runtime_error(run.err);
  return nlohmann::json::parse(run.out);
}

// All that must be the same wherever it was played.
inline nlohmann::json WithoutTimings(nlohmann::json json) {
  if (json.is_object()) json.erase("timing");
  if (json.is_structured()) {
    for (nlohmann::json& part : json) part = WithoutTimings(std::move(part));
  }
  return json;
}

class SmallCluster {
 public:
  SmallCluster() { coordinator_.AwaitLine("listening on"); }

  Process& AddWorker(const Words& flags = {}, const ProcessOptions& options = {}) {
    Process& worker = workers_.emplace_back(Words{"worker", "--threads", "1"} + Flags() + flags, options);
    worker.AwaitLine("joined");
    return worker;
  }

  Words Flags() const { return {"--coordinator", address_}; }

 private:
  TempFolder state_;
  std::string address_ = FreeLoopbackAddress();
  Process coordinator_{
      {"coordinator", "--listen", address_, "--metrics", "127.0.0.1:0", "--state-dir", state_.Path("state")}};
  std::list<Process> workers_;
};

}  // namespace carcsim
