// Writes a record as its game is played.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/game/decision.h"
#include "engine/game/state.h"

namespace carcsim {

class Recorder {
 public:
  Recorder() = default;
  Recorder(const RulesConfig& rules, std::span<const StartTile> layout);
  // Goes on from the text of another.
  explicit Recorder(std::string_view text);

  // Before the action is applied.
  void Note(const State& state, const Decision& decision, Action action);
  // When Step::kTakeTile is next.
  void NoteScores(const State& state);
  void NoteEnd(const State& state);

  std::span<const std::string> lines() const { return lines_; }
  std::string Text() const;
  // All that were noted, also those that have no line.
  const std::vector<Action>& actions() const { return actions_; }

 private:
  std::vector<std::string> lines_;
  std::vector<Action> actions_;
};

}  // namespace carcsim
