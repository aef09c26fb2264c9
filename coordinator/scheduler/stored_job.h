// A job as the coordinator keeps it, and the rows that it is stored in.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "carcsim/store/store.pb.h"
#include "coordinator/scheduler/lease_book.h"
#include "coordinator/scheduler/ledger.h"
#include "coordinator/scheduler/types.h"

namespace carcsim {

struct OpenAudit {
  store::Audit stored;
  Holders holders;
  Seconds opened{};

  DeckRange decks() const { return {stored.begin(), stored.end()}; }
};

// What a job has only while it runs. Leases are not stored: after a restart, workers say what they hold.
struct JobInPlay {
  Ledger ledger;
  LeaseBook leases;
  std::vector<OpenAudit> audits;
  Seconds timed_until;
  std::optional<Seconds> deck_time;  // On one thread, as last reported.
  Seconds share_used{};              // Its place in its owner's queue.
  Seconds workers_back_at{};         // After a restart, its workers may be on their way until then.

  OpenAudit* FindAudit(DeckRange decks);
  bool Disputed() const;
};

class StoredJob {
 public:
  using State = v1::JobStatus::State;

  explicit StoredJob(store::JobRecord record) : record_(std::move(record)) {}
  StoredJob(const StoredJob&) = delete;
  StoredJob& operator=(const StoredJob&) = delete;

  JobId id() const { return record_.id(); }
  const v1::Job& job() const { return record_.job(); }
  const store::JobRecord& record() const { return record_; }
  store::JobRecord& record() { return record_; }
  JobInPlay* in_play() { return in_play_ ? &*in_play_ : nullptr; }
  const JobInPlay* in_play() const { return in_play_ ? &*in_play_ : nullptr; }

  // Takes a row of kind kPiece or kPlayedBy, after Open if the job is to run. Throws DamagedState.
  void Restore(const Row& row);
  // Starts from what the record holds. Throws DamagedState.
  void Open(Seconds now);
  // Keeps the unbroken run.
  void Close(State state, Seconds now);
  // Forgets all its games. It must be closed.
  void Reset();
  void SetGames(uint64_t games);

  // The ledger must accept the decks.
  void Count(DeckRange decks, v1::Tally tally, const v1::WorkerInfo& worker);
  // Does nothing for a worker without games in the job.
  void MarkChecked(WorkerId worker);
  const std::map<WorkerId, store::Contributor>& played_by() const { return played_by_; }
  bool PlayedByOtherThan(WorkerId worker) const { return played_by_.size() > played_by_.count(worker); }
  bool tainted() const { return !record_.warning().empty(); }

  v1::JobStatus Status(Seconds now) const;
  v1::Result Result(Seconds now) const;
  // "games 200-399"
  std::string NameGames(DeckRange decks) const;

  // Appends what has changed since the last call.
  void Save(Seconds now, Changes& changes);

 private:
  v1::Tally StoredRun() const;
  const std::string& Warning() const { return tainted() ? record_.warning() : record_.unchecked(); }
  double WallSeconds(Seconds now) const;
  void UpdateRecord(Seconds now);

  store::JobRecord record_;  // While the job is in play, its progress here is as last saved.
  std::optional<JobInPlay> in_play_;
  std::map<WorkerId, store::Contributor> played_by_;
  std::set<WorkerId> unsaved_workers_;
  bool rewrite_all_ = false;
};

}  // namespace carcsim
