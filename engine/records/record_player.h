// Moves a game along by a record's lines. It never runs ahead of them, so an `expect` line finds its point still to
// come.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "engine/game/turn.h"
#include "engine/records/line_matcher.h"
#include "engine/records/recorder.h"

namespace carcsim {

class RecordPlayer {
 public:
  // Thrown on reaching the turn at which the caller wanted to stop.
  struct TurnReached {};

  RecordPlayer(State& state, Recorder& recorder, std::optional<int> last_turn, bool audit)
      : state_(state), recorder_(recorder), last_turn_(last_turn), audit_(audit) {}

  // All of these throw RefusedLine, or InputError for a line that cannot be read.
  void Play(const RecordLineWords& line);
  void PlayEnd();
  void Check(const RecordLineWords& expectation);  // In expectations.cpp.

  // Declines decisions until a step of `points` is next.
  void DeclineUntil(StepSet points, std::string_view what);
  // Runs on to the next decision, or to a step of `pauses`.
  void Proceed(StepSet pauses = {});

  int TilesPlayed() const { return state_.statistics.events[Index(Event::kTilePlaced)]; }

 private:
  void PlayMove(const MoveLine& line, const RecordLineWords& whole);
  void Answer(Action action);
  void AuditIfWanted() const;
  void DeclineUntilAsked(const std::function<bool()>& is_wanted, std::string_view what);

  void CheckIllegal(const RecordLineWords& line);
  void CheckOptions(const RecordLineWords& line);
  std::string Observe(const RecordLineWords& line);

  State& state_;
  Recorder& recorder_;
  std::optional<int> last_turn_;
  bool audit_;
  std::unique_ptr<Decision> decision_ = std::make_unique_for_overwrite<Decision>();
};

}  // namespace carcsim
