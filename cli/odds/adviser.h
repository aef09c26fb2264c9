// Judges moves: exactly in a short endgame, or else by jobs that play them out.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <vector>

#include "analysis/odds/candidates.h"
#include "analysis/odds/move_race.h"
#include "cli/flags/job_flags.h"
#include "cli/studies/study_result.h"
#include "cli/studies/study_runner.h"

namespace carcsim {

struct AdvisedMove : RankedMove {
  MoveLines lines;
  bool played = false;
};

struct Advice {
  SharedPosition position;
  bool exact = false;
  int legal_moves = 0;
  std::vector<AdvisedMove> moves;  // The best first.

  // The first move, and those that cannot be told apart from it.
  int TiedMoves() const;
};

struct ReviewedMove {
  SharedPosition position;
  bool exact = false;
  MoveLines played, best;
  uint64_t games = 0;  // Of each of the two, on decks that had no part in choosing `best`.
  MoveFigures played_figures, best_figures, loss;
};

// Ctrl-C was pressed, or a job has failed.
class AdviceInterrupted : public std::runtime_error {
 public:
  AdviceInterrupted() : std::runtime_error(Interrupted() ? "interrupted" : "the moves could not all be played out") {}
};

class Adviser {
 public:
  // `job.games` is how often the best moves are played out, and `max_moves` how many are tried.
  Adviser(JobFlags& job, RunOptions options, std::optional<int> max_moves);

  // The position has a tile in hand. `played` may be empty.
  Advice Advise(const SharedPosition& position, const MoveLines& played);
  ReviewedMove Review(const SharedPosition& position, const MoveLines& played);

  std::optional<uint64_t> asked_games() const { return flags_.games; }
  std::optional<int> asked_moves() const { return max_moves_; }
  StudyTotals totals() const { return totals_; }
  // Without moves, and for the position last judged. Nothing if there was none.
  const std::optional<v1::Job>& job() const { return job_; }

 private:
  Advice Race(const SharedPosition& position, const MoveLines& played, int max_moves, uint64_t decks);
  std::vector<v1::MoveSums> PlayOut(std::span<const MoveLines> moves, DeckRange decks);

  JobFlags& flags_;
  std::optional<int> max_moves_;
  StudyRunner runner_;
  std::optional<v1::Job> job_;
  StudyTotals totals_;
};

}  // namespace carcsim
