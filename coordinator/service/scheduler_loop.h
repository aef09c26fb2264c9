// The one thread that drives the scheduler, between the calls that come in and the store.
#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <stdexcept>

#include "coordinator/scheduler/scheduler.h"
#include "coordinator/service/metrics.h"
#include "coordinator/service/referee.h"
#include "coordinator/service/store.h"

namespace carcsim {

class CoordinatorStopping : public std::runtime_error {
 public:
  CoordinatorStopping() : std::runtime_error("the coordinator is stopping") {}
};

// Each round runs all the requests that have come in, commits their changes together, and only then answers them. So
// nobody learns anything that a crash could undo, and the busier it is, the more requests share one write.
class SchedulerLoop {
 public:
  // Called once: with null, a Refusal or CoordinatorStopping.
  using Done = std::function<void(const std::exception_ptr& error)>;

  struct WorkCall {
    v1::WorkRequest request;
    v1::WorkReply* reply;
    std::function<bool()> abandoned;
    Done done;
  };

  SchedulerLoop(SchedulerConfig config, Store& store, CoordinatorMetrics& metrics);  // Throws DamagedState.

  // Runs rounds until `should_stop`, which is asked ten times a second. Throws if the store fails. Either way, every
  // request is answered, then and afterwards.
  void Run(const std::function<bool(const Scheduler::Gauges&)>& should_stop);

  // The rest is for other threads. This waits for the round's commit, and throws what `request` threw.
  void Call(const std::function<void(Scheduler&)>& request);
  // An idle worker's reply is held back until there is work, for a heartbeat at most.
  void Work(WorkCall call);
  // Rises whenever a job ends.
  uint64_t Endings();
  void WaitForEnding(uint64_t endings_seen, Seconds timeout);

 private:
  struct Request {
    std::function<void(Scheduler&)> run;  // Either this and `call.done` alone, or all of `call`.
    WorkCall call;
    WorkerId worker = 0;
    Seconds held_until{};
    std::exception_ptr error;
  };

  void Post(Request request);
  void TakeRequests();
  void Serve(Request& request);
  void AdvanceClock();
  void OfferToHeld();
  bool Commit();
  void Publish();
  void Close();

  Scheduler scheduler_;
  Store& store_;
  CoordinatorMetrics& metrics_;

  // A request moves from `incoming_` to `current_`, perhaps by way of `held_`, and is answered from there.
  std::list<Request> current_;
  std::list<Request> held_;
  Seconds now_{};
  std::chrono::steady_clock::time_point last_round_ = std::chrono::steady_clock::now();
  Referee referee_;

  std::mutex mutex_;
  std::condition_variable arrived_, job_ended_;
  std::list<Request> incoming_;
  uint64_t endings_ = 0;
  bool closed_ = false;
};

}  // namespace carcsim
