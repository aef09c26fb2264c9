#include "worker/chunk_player.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <ctime>
#include <list>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <utility>

#include "analysis/tally.h"
#include "worker/available_threads.h"
#include "worker/chunk.h"
#include "worker/deck_player.h"
#include "worker/text.h"

namespace carcsim {
namespace {

// Enough that threads end a chunk together, and few enough that they seldom meet at its counter.
constexpr uint64_t kSlicesPerThread = 128;
// A worker that must leave waits for the slices in play, however long its chunks are.
constexpr double kSliceSeconds = 0.01;
// Jobs take turns chunk by chunk, and setting one up may start programs.
constexpr size_t kJobsKeptReady = 4;

double ClockSeconds(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

// Threads claim slices of it in order and finish what they claim, so the decks played are always its first ones.
struct OpenChunk {
  OpenChunk(const v1::Assignment& assignment, int threads)
      : job(assignment.job()),
        decks(DecksOf(assignment.chunk())),
        largest_slice(std::max<uint64_t>(1, decks.size() / (threads * kSlicesPerThread))),
        next(decks.begin) {
    *played.report.mutable_chunk() = assignment.chunk();
  }

  DeckRange Claim(uint64_t slice) {
    const uint64_t begin = std::min(next.fetch_add(slice, std::memory_order_relaxed), decks.end);
    return {begin, std::min(begin + slice, decks.end)};
  }
  bool AllClaimed() const { return next >= decks.end; }
  void EndClaims() { next = decks.end; }

  const v1::Job job;
  const DeckRange decks;
  const uint64_t largest_slice;
  std::atomic<uint64_t> next;
  std::atomic<uint64_t> decks_played = 0;
  std::atomic<bool> abandoned = false;  // Dropped or failed: claimed decks need not be finished.

  // Under the player's mutex, apart from the elements of `played.outcomes`.
  ChunkPlayer::Played played;
  int threads_at_work = 0;
  bool started = false;
  std::optional<std::chrono::steady_clock::time_point> dropped;
};

// What one thread plays with.
class Lane {
 public:
  // Plays slices until there are none, and reports on those.
  v1::Report Help(OpenChunk& chunk, uint64_t job_key, const AllowedPrograms& programs) {
    v1::Report share;
    const double cpu_before = ClockSeconds(CLOCK_THREAD_CPUTIME_ID);
    try {
      DeckPlayer& player = PlayerFor(chunk.job, job_key, programs);
      const double before = ClockSeconds(CLOCK_MONOTONIC);
      PlaySlices(chunk, player);
      share.set_thread_seconds(ClockSeconds(CLOCK_MONOTONIC) - before);
      *share.mutable_tally() = player.TakeTally();
    } catch (const std::exception& error) {
      share.set_failure(*error.what() != 0 ? OneLine(error.what()) : "a game failed");
      ready_.remove_if([&](const ReadyJob& job) { return job.key == job_key; });
    }
    share.set_cpu_seconds(ClockSeconds(CLOCK_THREAD_CPUTIME_ID) - cpu_before);
    return share;
  }

 private:
  struct ReadyJob {
    uint64_t key;
    std::unique_ptr<DeckPlayer> player;
  };

  DeckPlayer& PlayerFor(const v1::Job& job, uint64_t key, const AllowedPrograms& programs) {
    if (const auto found = std::ranges::find(ready_, key, &ReadyJob::key); found != ready_.end()) {
      ready_.splice(ready_.begin(), ready_, found);
    } else {
      if (ready_.size() == kJobsKeptReady) ready_.pop_back();
      ready_.push_front({key, std::make_unique<DeckPlayer>(job, programs)});
    }
    return *ready_.front().player;
  }

  static void PlaySlices(OpenChunk& chunk, DeckPlayer& player) {
    const std::span<GameOutcome> kept = chunk.played.outcomes;
    const size_t kept_per_deck = kept.size() / chunk.decks.size();
    uint64_t size = 1;
    for (DeckRange slice = chunk.Claim(size); !slice.empty(); slice = chunk.Claim(size)) {
      const double began = ClockSeconds(CLOCK_MONOTONIC);
      for (uint64_t deck = slice.begin; deck < slice.end; ++deck) {
        if (chunk.abandoned.load(std::memory_order_relaxed)) return;
        player.Play(deck, kept.subspan((deck - chunk.decks.begin) * kept_per_deck, kept_per_deck));
      }
      chunk.decks_played.fetch_add(slice.size(), std::memory_order_relaxed);
      if (ClockSeconds(CLOCK_MONOTONIC) - began < kSliceSeconds) size = std::min(2 * size, chunk.largest_slice);
    }
  }

  std::list<ReadyJob> ready_;  // The last used comes first.
};

// Left alone, oneTBB starts no more threads than there are cores. Each player's arena sets its own limit instead.
int LiftThreadLimit(int threads) {
  static const tbb::global_control kLimit(tbb::global_control::max_allowed_parallelism, kMaxThreads + 1);
  return threads;
}

}  // namespace

class ChunkPlayer::Impl {
 public:
  explicit Impl(Options options)
      : options_(std::move(options)), arena_(LiftThreadLimit(options_.threads), 0), idle_lanes_(options_.threads) {}

  ~Impl() {
    std::unique_lock lock(mutex_);
    for (OpenChunk& chunk : chunks_) Abandon(chunk);
    changed_.wait(lock, [&] { return tasks_ == 0; });
  }

  void Add(const v1::Assignment& assignment) {
    const std::scoped_lock lock(mutex_);
    OpenChunk& chunk = chunks_.emplace_back(assignment, options_.threads);
    if (options_.keep_outcomes) chunk.played.outcomes.resize(chunk.decks.size() * GamesPerDeck(chunk.job));
    for (uint64_t deck = 0; deck < chunk.decks.size() && tasks_ < options_.threads; ++deck, ++tasks_) {
      arena_.enqueue([this] { Drain(); });
    }
  }

  void Drop(const v1::Chunk& unwanted) {
    const std::scoped_lock lock(mutex_);
    for (OpenChunk& chunk : chunks_) {
      if (!SameChunk(chunk.played.report.chunk(), unwanted)) continue;
      if (!chunk.dropped) chunk.dropped = std::chrono::steady_clock::now();
      Abandon(chunk);
    }
    RetireChunks();
  }

  void FinishEarly() {
    const std::scoped_lock lock(mutex_);
    finishing_ = true;
    for (OpenChunk& chunk : chunks_) chunk.EndClaims();
    RetireChunks();
  }

  Snapshot Collect() {
    const std::scoped_lock lock(mutex_);
    news_ = false;
    Snapshot snapshot{.finished = std::exchange(finished_, {}), .wants_chunk = true};
    for (const OpenChunk& chunk : chunks_) {
      if (chunk.dropped) {
        snapshot.stuck_for = std::max(snapshot.stuck_for, std::chrono::steady_clock::now() - *chunk.dropped);
        continue;
      }
      v1::Holding& holding = snapshot.holdings.emplace_back();
      *holding.mutable_chunk() = chunk.played.report.chunk();
      holding.set_started(chunk.started);
      holding.set_games_played(chunk.decks_played * GamesPerDeck(chunk.job));
    }
    // The oldest counts as started: a thread is on its way to it.
    snapshot.wants_chunk = snapshot.holdings.size() < 2 || snapshot.holdings.back().started();
    return snapshot;
  }

  bool WaitForNews(std::chrono::duration<double> timeout) {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, timeout, [&] { return news_; });
  }

 private:
  static void Abandon(OpenChunk& chunk) {
    chunk.abandoned = true;
    chunk.EndClaims();
  }

  void Drain() {
    std::unique_lock lock(mutex_);
    Lane lane = std::move(idle_lanes_.back());
    idle_lanes_.pop_back();
    for (auto chunk = OldestUnclaimed(); chunk != chunks_.end(); chunk = OldestUnclaimed()) {
      chunk->started = true;
      ++chunk->threads_at_work;
      const uint64_t job_key = chunk->played.report.chunk().job_key();
      lock.unlock();
      const v1::Report share = lane.Help(*chunk, job_key, options_.programs);
      lock.lock();
      --chunk->threads_at_work;
      AddShare(share, *chunk);
      RetireChunks();
    }
    idle_lanes_.push_back(std::move(lane));
    --tasks_;
    Announce();
  }

  std::list<OpenChunk>::iterator OldestUnclaimed() { return std::ranges::find(chunks_, false, &OpenChunk::AllClaimed); }

  static void AddShare(const v1::Report& share, OpenChunk& chunk) {
    v1::Report& report = chunk.played.report;
    carcsim::Add(share.tally(), *report.mutable_tally());
    report.set_cpu_seconds(report.cpu_seconds() + share.cpu_seconds());
    report.set_thread_seconds(report.thread_seconds() + share.thread_seconds());
    if (!share.failure().empty() && report.failure().empty()) {
      report.set_failure(share.failure());
      Abandon(chunk);
    }
  }

  void RetireChunks() {
    chunks_.remove_if([&](OpenChunk& chunk) {
      if (chunk.threads_at_work > 0 || !chunk.AllClaimed()) return false;
      if (chunk.abandoned) chunk.played.report.clear_tally();
      // A batch system's signal ends users' bots along with us. A true fault shows again when the chunk is next played.
      if (finishing_) chunk.played.report.clear_failure();
      if (options_.keep_outcomes) chunk.played.outcomes.resize(chunk.played.report.tally().games());
      if (!chunk.dropped) finished_.push_back(std::move(chunk.played));
      Announce();
      return true;
    });
  }

  void Announce() {
    news_ = true;
    changed_.notify_all();
  }

  const Options options_;
  tbb::task_arena arena_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Lane> idle_lanes_;
  std::list<OpenChunk> chunks_;
  std::vector<Played> finished_;
  int tasks_ = 0;
  bool news_ = false;
  bool finishing_ = false;
};

ChunkPlayer::ChunkPlayer(Options options) : impl_(std::make_unique<Impl>(std::move(options))) {}
ChunkPlayer::~ChunkPlayer() = default;

void ChunkPlayer::Add(const v1::Assignment& assignment) { impl_->Add(assignment); }
void ChunkPlayer::Drop(const v1::Chunk& chunk) { impl_->Drop(chunk); }
void ChunkPlayer::FinishEarly() { impl_->FinishEarly(); }
ChunkPlayer::Snapshot ChunkPlayer::Collect() { return impl_->Collect(); }
bool ChunkPlayer::WaitForNews(std::chrono::duration<double> timeout) { return impl_->WaitForNews(timeout); }

}  // namespace carcsim
