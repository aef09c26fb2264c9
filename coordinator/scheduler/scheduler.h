// Decides who plays what, and adds up what comes back.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <random>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "carcsim/store/store.pb.h"
#include "carcsim/v1/coordinator.pb.h"
#include "coordinator/scheduler/stored_job.h"
#include "coordinator/scheduler/types.h"

namespace carcsim {

// A state machine: requests and the time go in; replies, changes to store and happenings come out. It has no thread,
// clock, file or socket, so the service, the embedded run and the simulation all drive this same code.
// Requests throw Refusal.
class Scheduler {
 public:
  // `rows` is all that was stored, by job and then by kind. Throws DamagedState.
  explicit Scheduler(SchedulerConfig config, std::span<const Row> rows = {});

  // Moves the clock that all the other methods see.
  void SetTime(Seconds now) { now_ = now; }
  // Ends the leases of silent workers, and gives up audits that nobody can do. Call it a few times a second.
  void Tick();

  // For clients: scheduler_jobs.cpp. The job must be canonical.
  v1::JobStatus Submit(const v1::SubmitJobRequest& request, const Caller& caller);
  // Adds a job that may be a shard, or partly played. The id, the key and the signature are filled in.
  JobId Start(store::JobRecord record);
  v1::JobStatus Status(JobId id) const;
  v1::JobStatus StatusWithResult(JobId id) const;
  v1::ListJobsReply List(JobId after) const;
  v1::JobStatus Cancel(JobId id, const Caller& caller);
  v1::JobStatus Extend(JobId id, uint64_t games, const Caller& caller);
  v1::JobStatus Delete(JobId id, const Caller& caller);

  // For workers: scheduler_workers.cpp.
  v1::WorkReply Work(v1::WorkRequest request);
  // Tries again to find work for a worker whose reply has none and was held back.
  void Offer(WorkerId id, v1::WorkReply& reply);

  // For the referee, which plays in the coordinator's own process: scheduler_checks.cpp. It gets disputed chunks, and
  // audits that no worker can do; at most one for each job.
  std::vector<v1::Assignment> ForReferee() const;
  void Settle(const v1::Report& own);

  Changes TakeChanges();
  Happenings TakeHappenings() { return std::exchange(happenings_, {}); }

  struct Gauges {
    uint64_t stored_jobs = 0, running_jobs = 0, workers = 0, threads = 0, shut_out_workers = 0;
    uint64_t leases = 0, waiting_pieces = 0, open_audits = 0;
    uint64_t games_queued = 0;  // Of running jobs without a stopping rule.
  };
  Gauges ReadGauges() const;

 private:
  struct Lease {
    v1::Chunk chunk;
    Seconds expected_time;
    Seconds last_progress;
    uint64_t games_played = 0;
  };
  struct Worker {
    v1::WorkerInfo info;
    uint64_t sequence = 0;
    Seconds last_heard{};
    std::vector<Lease> leases;    // Oldest first. The jobs' own books say which of them still stand.
    std::deque<uint64_t> passed;  // The last jobs and studies in which it has passed a check, by their keys.
  };
  // Start-time fair queueing, in thread time: among owners, and among the jobs of one owner and priority.
  struct Owner {
    Seconds share_used{};
    Seconds job_clock{};
  };
  struct Task {
    DeckRange decks;
    bool audit = false;
    bool duplicate = false;
    int strikes = 0;
  };

  // scheduler_jobs.cpp
  void Restore(const Row& row);
  const StoredJob& Find(JobId id) const;
  StoredJob& FindToChange(JobId id, const Caller& caller);
  StoredJob* FindRunning(const v1::Chunk& chunk);
  void RequireRoomToRun() const;
  void Run(StoredJob& job);
  void StartAgain(StoredJob& job);
  void End(StoredJob& job, StoredJob::State state);
  void Fail(StoredJob& job, const std::string& why);
  void EndIfFinished(StoredJob& job);
  void Log(std::string text) { happenings_.lines.push_back({false, std::move(text)}); }
  void Warn(std::string text) { happenings_.lines.push_back({true, std::move(text)}); }

  // scheduler_workers.cpp
  Worker& Admit(const v1::WorkerInfo& info);
  void Reconcile(Worker& worker, const v1::WorkRequest& request, v1::WorkReply& reply);
  bool Renew(Worker& worker, const v1::Holding& holding, bool oldest);
  Seconds StallLimit(const v1::Chunk& chunk, int strikes);
  std::optional<int> StrikesOfLease(const v1::Chunk& chunk, WorkerId worker);  // Nothing unless the lease stands.
  bool Grant(StoredJob& job, Worker& worker, const v1::Chunk& chunk);
  void Release(const v1::Chunk& chunk, WorkerId worker);
  void Strike(const v1::Chunk& chunk, std::optional<WorkerId> silent);
  void Dismiss(WorkerId id);

  // scheduler_offers.cpp
  static bool CanPlay(const v1::WorkerInfo& worker, const v1::Job& job);
  static v1::Chunk ChunkOf(const StoredJob& job, DeckRange decks, bool audit);
  std::optional<Task> FindAudit(const StoredJob& job, const Worker& worker) const;
  std::optional<Task> FindGames(StoredJob& job, const Worker& worker) const;
  uint64_t Horizon(const StoredJob& job) const;
  uint64_t ChunkDecks(const StoredJob& job, const Worker& worker, const LeaseBook::Span& span) const;
  Seconds ChunkTime() const;
  Seconds ExpectedTime(const StoredJob& job, const Worker& worker, DeckRange decks) const;
  void Assign(StoredJob& job, Worker& worker, const Task& task, v1::Assignment& assignment);

  // scheduler_reports.cpp
  void Receive(const Worker& worker, v1::Report report);
  void ReceiveGames(StoredJob& job, const Worker& worker, v1::Report report);
  void ReceiveFailure(StoredJob& job, const Worker& worker, v1::Report report);
  void Reject(StoredJob& job, const Worker& worker, const v1::Report& report, const std::string& why);
  static void AddCpuTime(const v1::Report& report, StoredJob& job);

  // scheduler_checks.cpp
  static bool IsChecked(const StoredJob& job, const Worker& worker);
  bool NeedsFirstCheck(const StoredJob& job, const Worker& worker) const;
  static bool MayAudit(const StoredJob& job, const store::Audit& audit, const Worker& worker);
  bool MayGetAuditor(const StoredJob& job, const store::Audit& audit) const;
  void ChooseAudit(StoredJob& job, const Worker& worker, const v1::Report& report, DeckRange decks);
  store::Audit& AddClaim(StoredJob& job, const Worker& worker, const v1::Report& report, DeckRange decks);
  void ReceiveAudit(StoredJob& job, const Worker& worker, const v1::Report& report);
  void Vouch(StoredJob& job, WorkerId id);
  void SkipOrphanedAudits(StoredJob& job);
  bool AwaitsAudits(const StoredJob& job) const;
  void NoteUncheckedGames(StoredJob& job);
  void ShutOut(const store::Audit::Claim& claim);

  SchedulerConfig config_;
  Seconds now_{};
  std::mt19937_64 random_;

  std::map<JobId, StoredJob> jobs_;
  std::map<JobId, StoredJob*> running_;
  std::map<std::pair<std::string, std::string>, JobId> by_request_;  // By owner and request id.
  JobId last_job_id_ = 0;
  std::map<std::string, Owner> owners_;
  Seconds owner_clock_{};

  std::map<WorkerId, Worker> workers_;
  uint64_t threads_ = 0;
  std::map<WorkerId, std::string> shut_out_;

  std::set<JobId> unsaved_jobs_;
  Changes changes_;
  Happenings happenings_;
};

}  // namespace carcsim
