// Jobs that are quick to play.
#pragma once

#include <cstdint>
#include <string>

#include "analysis/job.h"
#include "analysis/tally.h"
#include "worker/deck_player.h"

namespace carcsim {

// The base game between `random` bots.
inline v1::Job SmallJob(uint64_t games, uint64_t seed = 1) {
  return JobOfMatch({.bots = {{.name = "random", .kind = BotKind::kRandom}}, .seed = seed}, games);
}

// `greedy` against `random` bots in rotating seats, with every optional section.
inline v1::Job SmallComparison(uint64_t games, int players = 2) {
  Match match{.rules = {.players = players}, .bots = {{.name = "greedy", .kind = BotKind::kGreedy}}};
  match.bots.resize(players, {.name = "random", .kind = BotKind::kRandom});
  v1::Job job = JobOfMatch(match, games);
  job.set_compare(true);
  job.set_batches(true);
  return job;
}

// From one plain loop, with no scheduler, chunk or thread.
inline std::string PlainDigest(const v1::Job& job) { return Digest(PlayDecks(job, {0, DeckCount(job)})); }

}  // namespace carcsim
