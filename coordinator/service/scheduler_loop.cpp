#include "coordinator/service/scheduler_loop.h"

#include <algorithm>
#include <future>
#include <utility>

#include "platform/net/log.h"

namespace carcsim {
namespace {

constexpr Seconds kTickPeriod{0.1};
// A short job waits for its check.
constexpr Seconds kRefereePeriod{0.005};
// Time in which the coordinator itself was frozen, or stuck on its disk, is not held against the workers.
constexpr Seconds kLongestRound{0.5};

}  // namespace

SchedulerLoop::SchedulerLoop(SchedulerConfig config, Store& store, CoordinatorMetrics& metrics)
    : scheduler_(std::move(config), store.Load()), store_(store), metrics_(metrics) {}

void SchedulerLoop::Run(const std::function<bool(const Scheduler::Gauges&)>& should_stop) {
  try {
    Seconds next_tick{};
    for (bool stop = false; !stop;) {
      TakeRequests();
      AdvanceClock();
      bool may_have_new_work = false;
      for (auto request = current_.begin(); request != current_.end();) {
        const auto served = request++;
        Serve(*served);
        if (served->held_until > now_) held_.splice(held_.end(), current_, served);
      }
      if (now_ >= next_tick) {
        next_tick = now_ + kTickPeriod;
        may_have_new_work = true;
        scheduler_.Tick();
        const Scheduler::Gauges gauges = scheduler_.ReadGauges();
        metrics_.Show(gauges);
        stop = should_stop(gauges);
      }
      referee_.Serve(scheduler_);
      if (Commit() || may_have_new_work) {
        OfferToHeld();
        Commit();
      }
      if (stop) current_.splice(current_.end(), held_);
      Publish();
    }
  } catch (...) {
    Close();
    throw;
  }
  Close();
}

void SchedulerLoop::Call(const std::function<void(Scheduler&)>& request) {
  const auto answered = std::make_shared<std::promise<std::exception_ptr>>();
  Post({.run = request, .call = {.done = [answered](const std::exception_ptr& error) { answered->set_value(error); }}});
  if (const std::exception_ptr error = answered->get_future().get()) std::rethrow_exception(error);
}

void SchedulerLoop::Work(WorkCall call) { Post({.call = std::move(call)}); }

uint64_t SchedulerLoop::Endings() {
  const std::scoped_lock lock(mutex_);
  return endings_;
}

void SchedulerLoop::WaitForEnding(uint64_t endings_seen, Seconds timeout) {
  std::unique_lock lock(mutex_);
  job_ended_.wait_for(lock, timeout, [&] { return endings_ != endings_seen || closed_; });
}

void SchedulerLoop::Post(Request request) {
  std::unique_lock lock(mutex_);
  if (closed_) {
    lock.unlock();
    request.call.done(std::make_exception_ptr(CoordinatorStopping()));
    return;
  }
  incoming_.push_back(std::move(request));
  arrived_.notify_one();
}

void SchedulerLoop::TakeRequests() {
  std::unique_lock lock(mutex_);
  arrived_.wait_for(lock, referee_.busy() ? kRefereePeriod : kTickPeriod, [&] { return !incoming_.empty(); });
  current_.splice(current_.end(), incoming_);
}

void SchedulerLoop::Serve(Request& request) {
  try {
    if (request.run) {
      request.run(scheduler_);
      return;
    }
    v1::WorkRequest& work = request.call.request;
    const bool has_nothing = work.wants_chunk() && work.holdings().empty() && !work.leaving();
    request.worker = work.worker().id();
    const v1::WorkReply& reply = *request.call.reply = scheduler_.Work(std::move(work));
    if (has_nothing && !reply.has_assignment()) request.held_until = now_ + Seconds(reply.heartbeat_seconds());
  } catch (const Refusal&) {
    request.error = std::current_exception();
  }
}

void SchedulerLoop::AdvanceClock() {
  const auto time = std::chrono::steady_clock::now();
  now_ += std::min<Seconds>(time - std::exchange(last_round_, time), kLongestRound);
  scheduler_.SetTime(now_);
}

void SchedulerLoop::OfferToHeld() {
  for (auto next = held_.begin(); next != held_.end();) {
    const auto request = next++;
    v1::WorkReply& reply = *request->call.reply;
    const bool was_idle = reply.idle();
    const bool over = now_ >= request->held_until || request->call.abandoned();
    if (!over) scheduler_.Offer(request->worker, reply);
    if (over || reply.has_assignment() || reply.idle() != was_idle) current_.splice(current_.end(), held_, request);
  }
}

bool SchedulerLoop::Commit() {
  const Changes changes = scheduler_.TakeChanges();
  if (changes.empty()) return false;
  const auto began = std::chrono::steady_clock::now();
  store_.Commit(changes);
  metrics_.CountCommit(std::chrono::steady_clock::now() - began);
  return true;
}

void SchedulerLoop::Publish() {
  const Happenings happenings = scheduler_.TakeHappenings();
  metrics_.Count(happenings);
  for (const Happenings::Line& line : happenings.lines) (line.warning ? LogWarning : LogInfo)(line.text);
  for (const Request& request : std::exchange(current_, {})) request.call.done(request.error);
  if (happenings.jobs_ended == 0) return;
  const std::scoped_lock lock(mutex_);
  ++endings_;
  job_ended_.notify_all();
}

void SchedulerLoop::Close() {
  {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    current_.splice(current_.end(), incoming_);
    job_ended_.notify_all();
  }
  current_.splice(current_.end(), held_);
  const std::exception_ptr stopping = std::make_exception_ptr(CoordinatorStopping());
  for (const Request& request : std::exchange(current_, {})) request.call.done(stopping);
}

}  // namespace carcsim
