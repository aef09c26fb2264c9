// The games of a job: who plays what, and which deck and seating each game number has.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/bots/bot_spec.h"
#include "engine/records/replay.h"
#include "engine/rules/rules_config.h"

namespace carcsim {

struct Match {
  RulesConfig rules;
  std::vector<BotSpec> bots;  // One, or one for each seat.
  bool fixed_seats = false;
  uint64_t seed = 1;
  std::string start;   // A record without `end` from which every game goes on, under `rules`. Empty: a new game.
  bool audit = false;  // Check the invariants at every decision.
};

// Throws InputError unless the match can be played.
void Validate(const Match& match);

// Plays the start position under the match's options. Throws InputError.
Replay ReplayStart(const Match& match);

// 1, or the number of players where the seats rotate. Game k plays deck k / GamesPerDeck.
int GamesPerDeck(const Match& match);

// For each seat, an index into `match.bots`.
PerSeat<uint8_t> Seating(const Match& match, uint64_t game);

}  // namespace carcsim
