// Many workers on one thread. Each has its own connection and speaks the real protocol, but plays no games.
#pragma once

#include <grpcpp/completion_queue.h>

#include <chrono>
#include <deque>
#include <list>
#include <map>
#include <optional>

#include "platform/net/channel.h"

namespace carcsim {

class Crowd {
 public:
  using Clock = std::chrono::system_clock;
  enum class Pace : uint8_t {
    kReal,    // A chunk takes as long as the coordinator meant it to.
    kFlatOut  // It takes no time.
  };
  struct Traffic {
    uint64_t calls = 0, reports = 0, bytes_sent = 0, bytes_received = 0;
  };

  Crowd(const Connection& coordinator, int workers, const v1::Job& job, Pace pace);
  ~Crowd();

  // Throws if a call fails.
  Traffic RunFor(std::chrono::duration<double> time);

 private:
  struct Held {
    v1::Chunk chunk;
    Clock::time_point finished;
  };
  struct Member {
    explicit Member(const Connection& coordinator) : channel(coordinator) {}
    Channel channel;
    std::deque<Held> held;
    v1::WorkRequest request;
    std::optional<grpc::ClientContext> context;
    v1::WorkReply reply;
    grpc::Status status;
  };

  void Speak(Member& member);
  void Hear(Member& member);
  const v1::Tally& TallyOf(uint64_t decks);

  const v1::Job job_;
  const Pace pace_;
  grpc::CompletionQueue replies_;
  std::list<Member> members_;
  std::multimap<Clock::time_point, Member*> next_calls_;
  std::map<uint64_t, v1::Tally> tallies_;  // By the number of decks, so that audits agree.
  Traffic traffic_;
};

}  // namespace carcsim
