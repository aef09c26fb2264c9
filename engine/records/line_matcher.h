// Finds the action that a record's line stands for.
#pragma once

#include <optional>
#include <string>

#include "engine/game/decision.h"
#include "engine/game/state.h"
#include "engine/records/record_text.h"

namespace carcsim {

// The game does not allow what a line says, or an `expect` line does not hold.
struct RefusedLine {
  std::string cause;
};

struct MoveLine {
  Seat seat;  // kNobody for chance.
  Verb verb;
  RecordLineWords move;  // From the verb on.
};
// Throws InputError unless the line has a known verb, and a player if it needs one.
MoveLine ParseMoveLine(const RecordLineWords& line, int players);

// Nothing if the line is no answer to this decision. Throws RefusedLine if it is meant as one, and cannot be declined.
std::optional<Action> MatchLine(const State& state, const Decision& decision, const MoveLine& line);

// The decision's lines with that verb, or a few of them, for a message.
std::string SomeLegalLines(const State& state, const Decision& decision, std::optional<Verb> verb);

}  // namespace carcsim
