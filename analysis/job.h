// Between a job, which is stored and sent in names, and the engine's match.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "carcsim/v1/job.pb.h"
#include "engine/play/match.h"

namespace carcsim {

// A job that has been checked, with its match. Whatever plays a job takes one of these. Copies are cheap.
class ReadyJob {
 public:
  ReadyJob(const v1::Job& job);  // Throws InputError unless the job can be run.

  // The job in its one spelling, so that equal questions are equal messages.
  const v1::Job& message() const { return parts_->message; }
  const Match& match() const { return parts_->match; }

 private:
  struct Parts {
    v1::Job message;
    Match match;
  };
  std::shared_ptr<const Parts> parts_;
};

// These throw InputError for a name that the engine does not know, or for what cannot be played.
RulesConfig RulesOfJob(const v1::Rules& stored);
BotSpec BotOfJob(const v1::Bot& stored);
Match MatchOfJob(const v1::Job& job);
void RequireBotForEachSeat(const v1::Job& job);  // Or one for all.

// The reverse. The caller adds what the engine does not know, such as the programs of `exec` bots.
v1::Rules RulesMessage(const RulesConfig& rules);
v1::Bot BotMessage(const BotSpec& spec);
v1::Job JobOfMatch(const Match& match, uint64_t games);  // `games` is rounded up to whole decks.

// Tells jobs apart. Checkpoints and submissions are found by it, so it must stay the same from release to release.
std::string JobIdentity(const v1::Job& job);

bool HasExternalBot(const v1::Job& job);

// The games of as many whole decks as `limit` allows, and of one at least.
uint64_t WholeDecksWithin(uint64_t limit, const v1::Job& job);

// A name as a job can hold it. Names are made from file names, which may be in Latin-1, and from settings, which may
// pass a job's limit of 1,000 bytes. Such a long one is cut, and ends in a digest that tells it from others.
std::string StorableBotName(std::string_view name);

}  // namespace carcsim
