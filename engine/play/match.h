// The games of a job: who plays what, and which deck and seating each game number has.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "engine/bots/bot_spec.h"
#include "engine/rules/rules_config.h"

namespace carcsim {

struct RecordedPosition;  // In engine/records/recorded_position.h.

inline constexpr int kMaxMovesInMatch = 64;

struct Match {
  RulesConfig rules;
  std::vector<BotSpec> bots;  // One, or one for each seat.
  bool fixed_seats = false;
  uint64_t seed = 1;
  std::string start;   // A record without `end` from which every game goes on, under `rules`. Empty: a new game.
  bool audit = false;  // Check the invariants at every decision.
  std::vector<std::string> moves;  // Record lines that go on from `start`. A deck is played once after each.
};

// Throws InputError unless the match can be played.
void Validate(const Match& match);

// Where the games begin. These throw InputError.
std::shared_ptr<const RecordedPosition> StartOf(const Match& match);
// One for each of the match's moves; without any, `start` alone.
std::vector<std::shared_ptr<const RecordedPosition>> OpeningsOf(const Match& match,
                                                                const std::shared_ptr<const RecordedPosition>& start);

// 1, the number of moves, or the number of players where the seats rotate. Game k plays deck k / GamesPerDeck.
int GamesPerDeck(const Match& match);

// For each seat, an index into `match.bots`.
PerSeat<uint8_t> Seating(const Match& match, uint64_t game);

}  // namespace carcsim
