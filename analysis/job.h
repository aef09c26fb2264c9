// Between a job, which is stored and sent in names, and the engine's match.
#pragma once

#include <cstdint>
#include <string>

#include "carcsim/v1/job.pb.h"
#include "engine/play/match.h"

namespace carcsim {

// Throws InputError for a name that the engine does not know, or a match that cannot be played.
Match MatchOfJob(const v1::Job& job);

// `games` is rounded up to whole decks. The caller adds what a match lacks: the programs of `exec` bots, the first
// deck, `compare` and the stopping rule.
v1::Job JobOfMatch(const Match& match, uint64_t games);

// The job in its one spelling, so that equal questions are equal messages. Throws InputError unless it can be run.
v1::Job CanonicalJob(const v1::Job& job);

// Tells jobs apart. Checkpoints and submissions are found by it, so it must stay the same from release to release.
std::string JobIdentity(const v1::Job& job);

bool HasExternalBot(const v1::Job& job);

}  // namespace carcsim
