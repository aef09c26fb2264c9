// A game in a file, and the commands' answers about it.
#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/support/process.h"

namespace carcsim {

using Words = std::vector<std::string>;

inline std::string TextAnswer(const Words& arguments) {
  const Finished run = RunCarcsim(arguments);
  if (run.status != 0) throw std::runtime_error(run.err);
  return run.out;
}

// Without its timing, so that two answers can be compared.
inline nlohmann::json JsonAnswer(Words arguments) {
  arguments.insert(arguments.end(), {"--format", "json"});
  nlohmann::json answer = nlohmann::json::parse(TextAnswer(arguments));
  answer.erase("timing");
  return answer;
}

inline void ExpectRefused(const Words& arguments, const std::string& cause) {
  const Finished run = RunCarcsim(arguments);
  EXPECT_EQ(run.status, 2) << run;
  EXPECT_THAT(run.err, testing::HasSubstr(cause));
}

inline Words Joined(Words first, const Words& more) {
  first.insert(first.end(), more.begin(), more.end());
  return first;
}

class GameInFile : public testing::Test {
 protected:
  static std::string RandomGame(const std::string& sets) {
    return TextAnswer({"game", "--expansions", sets, "--bots", "random", "--seed", "3"});
  }

  // The lines before the draw that follows `turn` tiles, and that draw.
  std::pair<std::string, std::string> CutAt(int turn) const {
    std::istringstream lines(record_);
    std::string text, line;
    while (std::getline(lines, line) && !(line.starts_with("draw ") && turn-- == 0)) text += line + "\n";
    return {text, line};
  }

  TempFolder folder_;
  const std::string record_ = RandomGame("base");
  const std::string game_ = folder_.Write("game.carc", record_);
};

}  // namespace carcsim
