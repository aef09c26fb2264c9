// What becomes of a report: counted, checked by another worker, or disputed.
#include <fmt/format.h>

#include <algorithm>

#include "analysis/tally.h"
#include "analysis/tally_check.h"
#include "coordinator/scheduler/scheduler.h"
#include "engine/text/names.h"
#include "worker/chunk.h"
#include "worker/match_of_job.h"
#include "worker/text.h"

namespace carcsim {
namespace {

// A worker's clock can say anything.
double PlausibleSeconds(double seconds) { return seconds >= 0 && seconds < 1e9 ? seconds : 0; }

std::string ClaimedDigest(const v1::Report& report) { return report.failure().empty() ? Digest(report.tally()) : ""; }

void AddClaim(const v1::WorkerInfo& worker, const v1::Report& report, store::Audit& audit) {
  store::Audit::Claim& claim = *audit.add_claims();
  claim.set_worker_id(worker.id());
  claim.set_worker_name(worker.name());
  claim.set_digest(ClaimedDigest(report));
}

OpenAudit& FindOrAddAudit(JobInPlay& play, DeckRange decks) {
  if (OpenAudit* known = play.FindAudit(decks)) return *known;
  OpenAudit& audit = play.audits.emplace_back();
  audit.stored.set_begin(decks.begin);
  audit.stored.set_end(decks.end);
  return audit;
}

void EraseAudit(JobInPlay& play, DeckRange decks) {
  std::erase_if(play.audits, [&](const OpenAudit& audit) { return audit.decks() == decks; });
}

void LearnDeckTime(const v1::Report& report, JobInPlay& play) {
  constexpr Seconds kQuickestDeck{1e-7};
  const Seconds seen = std::max(
      kQuickestDeck, Seconds(PlausibleSeconds(report.thread_seconds()) / static_cast<double>(report.tally().decks())));
  play.deck_time = (play.deck_time.value_or(seen) + seen) / 2;
}

void AddCpuTime(const v1::Report& report, store::JobRecord& record) {
  record.set_cpu_seconds(record.cpu_seconds() + PlausibleSeconds(report.cpu_seconds()));
}

}  // namespace

void Scheduler::Receive(const Worker& worker, v1::Report report) {
  const v1::Chunk chunk = report.chunk();
  StoredJob* job = FindRunning(chunk);
  if (!job || (report.failure().empty() && report.tally().decks() == 0)) {
    ++happenings_.chunks_ignored;
    return;
  }
  if (chunk.audit()) {
    ReceiveAudit(*job, worker, report);
  } else if (!report.failure().empty()) {
    Reject(*job, worker, report, OneLine(report.failure()));
  } else {
    ReceiveGames(*job, worker, std::move(report));
  }
  Release(chunk, worker.info.id());
  EndIfFinished(*job);
}

void Scheduler::ReceiveGames(StoredJob& job, const Worker& worker, v1::Report report) {
  JobInPlay& play = *job.in_play();
  const DeckRange decks{report.chunk().begin(), report.chunk().begin() + report.tally().decks()};
  std::optional<std::string> fault = FindInconsistency(job.job(), report.tally());
  if (decks.size() > DecksOf(report.chunk()).size()) fault = "it has more decks than the chunk";
  if (fault) {
    Reject(job, worker, report,
           fmt::format("the tally of {} is impossible: {}", job.NameGames(DecksOf(report.chunk())), *fault));
    return;
  }
  if (!play.ledger.Accepts(decks)) {
    ++happenings_.chunks_ignored;
    return;
  }
  if (std::bernoulli_distribution(config_.audit_share)(random_)) {
    const bool others_may_return = WorkersAreReturning() && job.PlayedByOtherThan(worker.info.id());
    if (others_may_return || HasAuditor(job, worker.info.id())) {
      AddClaim(worker.info, report, FindOrAddAudit(play, decks).stored);
    } else {
      ++happenings_.audits_skipped;
    }
  }
  ++happenings_.chunks_counted;
  happenings_.games += report.tally().games();
  happenings_.chunk_times.emplace_back(PlausibleSeconds(report.thread_seconds()) / worker.info.threads());
  LearnDeckTime(report, play);
  AddCpuTime(report, job.record());
  job.Count(decks, std::move(*report.mutable_tally()), worker.info.id());
  unsaved_jobs_.insert(job.id());
}

void Scheduler::ReceiveAudit(StoredJob& job, const Worker& worker, const v1::Report& report) {
  const DeckRange decks = DecksOf(report.chunk());
  OpenAudit* audit = job.in_play()->FindAudit(decks);
  const bool cut_short = report.failure().empty() && report.tally().decks() < decks.size();
  if (!audit || audit->stored.disputed() || audit->stored.claims(0).worker_id() == worker.info.id() || cut_short) {
    ++happenings_.chunks_ignored;
    return;
  }
  AddCpuTime(report, job.record());
  unsaved_jobs_.insert(job.id());
  AddClaim(worker.info, report, audit->stored);
  const auto& claims = audit->stored.claims();
  if (std::ranges::all_of(claims, [&](const auto& claim) { return claim.digest() == claims[0].digest(); })) {
    ++happenings_.audits_passed;
    EraseAudit(*job.in_play(), decks);
    return;
  }
  ++happenings_.audits_failed;
  const std::string mismatch = fmt::format("workers {} and {} disagree about {}", Quote(claims[0].worker_name()),
                                           Quote(worker.info.name()), job.NameGames(decks));
  if (!HasExternalBot(job.job())) {
    Warn(fmt::format("job {}: {}", job.id(), mismatch));
    audit->stored.set_disputed(true);
  } else if (report.failure().empty()) {
    Fail(job, mismatch + ": an exec bot's answers must depend only on the game's seed and moves");
  } else {
    Fail(job, OneLine(report.failure()));
  }
}

// The fault may be the engine's and not the worker's, so the referee decides.
void Scheduler::Reject(StoredJob& job, const Worker& worker, const v1::Report& report, const std::string& why) {
  if (!StrikesOfLease(report.chunk(), worker.info.id())) {
    ++happenings_.chunks_ignored;
    return;
  }
  ++happenings_.chunks_rejected;
  if (!config_.has_referee || HasExternalBot(job.job())) {
    Fail(job, why);
    return;
  }
  Warn(fmt::format("job {}: worker {}: {}", job.id(), Quote(worker.info.name()), why));
  store::Audit& dispute = FindOrAddAudit(*job.in_play(), DecksOf(report.chunk())).stored;
  AddClaim(worker.info, report, dispute);
  dispute.set_disputed(true);
  unsaved_jobs_.insert(job.id());
}

bool Scheduler::HasAuditor(const StoredJob& job, WorkerId other_than) const {
  return std::ranges::any_of(workers_, [&](const auto& worker) {
    return worker.first != other_than && CanPlay(worker.second.info, job.job());
  });
}

// The other workers have gone since these were chosen.
void Scheduler::SettleOrphanedAudits(StoredJob& job) {
  if (WorkersAreReturning()) return;
  std::vector<OpenAudit>& audits = job.in_play()->audits;
  for (auto audit = audits.begin(); audit != audits.end();) {
    if (audit->stored.disputed() || HasAuditor(job, audit->stored.claims(0).worker_id())) {
      ++audit;
      continue;
    }
    unsaved_jobs_.insert(job.id());
    if (HasExternalBot(job.job())) {
      ++happenings_.audits_skipped;
      audit = audits.erase(audit);
    } else {
      audit->stored.set_disputed(true);
    }
  }
  EndIfFinished(job);
}

std::optional<v1::Assignment> Scheduler::NextDispute() const {
  for (const auto& [id, job] : running_) {
    for (const OpenAudit& audit : job->in_play()->audits) {
      if (!audit.stored.disputed()) continue;
      v1::Assignment dispute;
      *dispute.mutable_chunk() = ChunkOf(*job, audit.decks(), true);
      *dispute.mutable_job() = job->job();
      return dispute;
    }
  }
  return std::nullopt;
}

void Scheduler::Settle(const v1::Report& own) {
  StoredJob* job = FindRunning(own.chunk());
  const DeckRange decks = DecksOf(own.chunk());
  const OpenAudit* audit = job ? job->in_play()->FindAudit(decks) : nullptr;
  if (!audit) return;
  if (!own.failure().empty()) {
    Fail(*job, OneLine(own.failure()));
    return;
  }
  if (const auto fault = FindInconsistency(job->job(), own.tally())) {
    Fail(*job, fmt::format("the engine's own tally of {} is impossible: {}", job->NameGames(decks), *fault));
    return;
  }
  const store::Audit settled = audit->stored;
  EraseAudit(*job->in_play(), decks);
  AddCpuTime(own, job->record());
  unsaved_jobs_.insert(job->id());
  const std::string digest = Digest(own.tally());
  for (const store::Audit::Claim& claim : settled.claims()) {
    if (claim.digest() != digest) ShutOut(claim);
  }
  // A single claim has not been counted as a mismatch.
  if (settled.claims_size() == 1) {
    ++(settled.claims(0).digest() == digest ? happenings_.audits_passed : happenings_.audits_failed);
  }
  EndIfFinished(*job);
}

void Scheduler::ShutOut(const store::Audit::Claim& claim) {
  const WorkerId wrong = claim.worker_id();
  if (!shut_out_.emplace(wrong, claim.worker_name()).second) return;
  changes_.written.push_back({{.kind = RowKind::kShutOut, .item = wrong}, claim.worker_name()});
  Warn(fmt::format("worker {} is shut out: the coordinator has played its chunk to another result",
                   Quote(claim.worker_name())));
  Dismiss(wrong);
  for (auto& [id, job] : jobs_) {
    if (!job.PlayedBy(wrong)) continue;
    unsaved_jobs_.insert(id);
    if (job.in_play()) {
      Warn(fmt::format("job {} starts again", id));
      job.Close(v1::JobStatus::STATE_RUNNING, now_);
      job.Reset();
      Run(job);
    } else {
      Warn(fmt::format("job {} is flagged", id));
      job.record().set_warning(fmt::format("worker {} played some of these games, and was later found to be wrong",
                                           Quote(claim.worker_name())));
    }
  }
}

}  // namespace carcsim
