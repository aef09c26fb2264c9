// Ranks moves by playing them out on common decks. Each round doubles the decks, and keeps the better half of the moves
// less those that are clearly worse than the leader (sequential halving).
#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "analysis/intervals.h"
#include "analysis/tally_shards.h"

namespace carcsim {

struct MoveFigures {
  Estimate win_rate, margin;
};

MoveFigures FiguresOf(const v1::MoveSums& sums);
// The first move's figures less the second's. Both were played on the same decks.
MoveFigures GapBetween(const v1::MoveSums& first, const v1::MoveSums& second, double confidence = kConfidence);

// Whether the gap shows a lead in win rate, or else in margin.
bool IsClearLead(const MoveFigures& gap);

struct RankedMove {
  int move;
  uint64_t games;
  // For a move that was dropped, these are scaled by how lucky its decks were for the winner.
  MoveFigures figures;
  MoveFigures behind;  // The best move's lead, on the decks that both played.
  bool clearly_worse;  // Every move from the first such one on is so too.
};

class MoveRace {
 public:
  // Moves that are to be played on the same decks.
  struct Heat {
    std::vector<int> moves;
    DeckRange decks;
  };

  // The moves that last play `decks` games each.
  MoveRace(int moves, uint64_t decks);

  // About how many games the race takes.
  uint64_t PlannedGames() const;
  // Null once the race is over.
  const Heat* Next() const { return heats_.empty() ? nullptr : &heats_.front(); }
  // Takes the sums of each move of that heat.
  void Absorb(std::vector<v1::MoveSums> played);
  // Once it is over: one more move, with the next number, plays all the decks.
  void AddLateMove();

  // By win rate, then by margin. The first has played all the decks.
  std::vector<RankedMove> Ranking() const;

 private:
  size_t PlacesIn(size_t round) const;
  void PlanHeats();
  void QueueNextRound(std::span<const int> moves);
  std::vector<int> Survivors(std::vector<int> moves, size_t places) const;
  std::vector<int> DroppedContenders(size_t finalists_to_beat) const;
  bool IsFinalist(int move) const { return sums_[move].size() == ends_.size(); }

  size_t entrants_;
  std::vector<uint64_t> ends_;                   // Of the rounds, in decks.
  std::vector<std::vector<v1::MoveSums>> sums_;  // By move and round, from the first deck on.
  std::deque<Heat> heats_;
  size_t rounds_begun_ = 0;
  std::vector<int> leaders_, contenders_;  // Those never dropped or back at the end, and those coming back.
  uint64_t games_ = 0;
  int winner_ = 0;
};

}  // namespace carcsim
