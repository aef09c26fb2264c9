// KING-1 and KING-2: the king and the robber baron.
#pragma once

#include "engine/game/fwd.h"

namespace carcsim::king_robber {

struct Title {
  int8_t holder = kNobody;
  int16_t record;  // Tiles.
};

struct Pieces {
  Title king, baron;
  int16_t roads;  // Completed in earlier parts.
};

void NoteRecords(State& state);
// For when a ferry has reopened or rejoined roads.
void RecountRoads(State& state);
void ScoreAtEnd(const State& state, FinalScores& scores);

}  // namespace carcsim::king_robber
