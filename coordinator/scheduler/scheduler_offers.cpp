// Which chunk a worker gets next.
#include <algorithm>
#include <tuple>

#include "coordinator/scheduler/scheduler.h"

namespace carcsim {
namespace {

// From here on a chunk is played by a worker that holds nothing else, so that no other chunk shares the blame.
constexpr int kStrikesToIsolate = 2;
// Towards a job's end chunks shrink, to this part of the usual time, so that all the workers finish together.
constexpr double kSmallestChunkPart = 1.0 / 16;
// Unless it is a single deck, a first check is at most one in so many of the decks that one thread will play.
constexpr uint64_t kDecksPerFirstCheckDeck = 100;

}  // namespace

void Scheduler::Offer(WorkerId id, v1::WorkReply& reply) {
  const auto known = workers_.find(id);
  if (known == workers_.end()) return;
  Worker& worker = known->second;
  reply.set_idle(true);

  // Audits go first, so that no job waits to end while the only worker that could check it prefers another.
  const auto rank = [&](const StoredJob& job, bool audit) {
    const Owner& owner = owners_[job.record().owner()];
    const Seconds job_used = job.in_play()->share_used;
    return std::tuple(!audit, std::max(owner.share_used, owner_clock_), owner.share_used,
                      -int64_t{job.record().priority()}, std::max(job_used, owner.job_clock), job_used);
  };
  StoredJob* best = nullptr;
  Task best_task;
  for (const auto& [job_id, job] : running_) {
    if (!CanPlay(worker.info, job->job())) continue;
    reply.set_idle(false);
    if (job->in_play()->Disputed()) continue;  // It may be about to start again.
    std::optional<Task> task = FindAudit(*job, worker);
    if (best && rank(*best, best_task.audit) <= rank(*job, task.has_value())) continue;
    if (!task) task = FindGames(*job, worker);
    if (task) {
      best = job;
      best_task = *task;
    }
  }
  const auto in_the_way = [&](const Lease& lease) {
    return best_task.strikes >= kStrikesToIsolate || StrikesOfLease(lease.chunk, id) >= kStrikesToIsolate;
  };
  if (best && std::ranges::none_of(worker.leases, in_the_way)) {
    Assign(*best, worker, best_task, *reply.mutable_assignment());
  }
}

bool Scheduler::CanPlay(const v1::WorkerInfo& worker, const v1::Job& job) {
  return std::ranges::all_of(job.bots(), [&](const v1::Bot& bot) {
    if (bot.program().empty()) return true;
    const auto program = worker.programs().find(bot.program());
    return program != worker.programs().end() &&
           (bot.program_version().empty() || bot.program_version() == program->second);
  });
}

v1::Chunk Scheduler::ChunkOf(const StoredJob& job, DeckRange decks, bool audit) {
  v1::Chunk chunk;
  chunk.set_job_id(job.id());
  chunk.set_job_key(job.record().key());
  chunk.set_begin(decks.begin);
  chunk.set_end(decks.end);
  chunk.set_audit(audit);
  return chunk;
}

std::optional<Scheduler::Task> Scheduler::FindAudit(const StoredJob& job, const Worker& worker) const {
  for (const OpenAudit& audit : job.in_play()->audits) {
    if (audit.holders.open_from() > now_ || audit.holders.Has(worker.info.id())) continue;
    if (!MayAudit(job, audit.stored, worker)) continue;
    return Task{.decks = audit.decks(), .audit = true, .duplicate = !audit.holders.empty()};
  }
  return std::nullopt;
}

// A job that may stop at any checkpoint gets no further ahead than would double its cost.
uint64_t Scheduler::Horizon(const StoredJob& job) const {
  return job.job().has_stopping() ? 2 * job.in_play()->ledger.run_end() + 64 + 4 * threads_
                                  : job.record().scope().end();
}

std::optional<Scheduler::Task> Scheduler::FindGames(StoredJob& job, const Worker& worker) const {
  JobInPlay& play = *job.in_play();
  const WorkerId id = worker.info.id();
  if (play.ledger.finished() || play.audits.size() > 16 + 4 * workers_.size()) return std::nullopt;
  if (const auto span = play.leases.FirstFree(); span && span->decks.begin < Horizon(job)) {
    const uint64_t begin = span->decks.begin;
    const uint64_t end = std::min(begin + ChunkDecks(job, worker, *span), play.ledger.ChunkLimit(begin));
    return Task{.decks = {begin, end}, .strikes = span->strikes};
  }
  if (const auto late = play.leases.FindOverdue(id, now_)) {
    return Task{.decks = late->decks, .duplicate = true, .strikes = late->strikes};
  }
  return std::nullopt;
}

uint64_t Scheduler::ChunkDecks(const StoredJob& job, const Worker& worker, const LeaseBook::Span& span) const {
  const double threads = worker.info.threads();
  double decks = threads;  // Until a first report has said how long a deck takes.
  if (const std::optional<Seconds> deck_time = job.in_play()->deck_time) {
    const double usual = ChunkTime() / *deck_time * threads;
    const double half_of_own_share =
        static_cast<double>(span.decks.size()) * threads / static_cast<double>(threads_) / 2;
    decks = std::max(threads, std::clamp(half_of_own_share, usual * kSmallestChunkPart, usual));
  }
  uint64_t max_decks = std::max<uint64_t>(1, config_.max_chunk_games / GamesPerDeck(job.job()));
  const auto of_this_job = [&](const Lease& lease) { return lease.chunk.job_id() == job.id() && !lease.chunk.audit(); };
  if (NeedsFirstCheck(job, worker) && std::ranges::none_of(worker.leases, of_this_job)) {
    const uint64_t affordable = Horizon(job) / threads_ / kDecksPerFirstCheckDeck;
    max_decks = std::min(max_decks, std::clamp<uint64_t>(affordable, 1, kMaxFirstCheckDecks));
  }
  return std::min({static_cast<uint64_t>(decks), span.decks.size(), span.max_decks, max_decks});
}

Seconds Scheduler::ChunkTime() const {
  return std::max(config_.chunk_time, Seconds(static_cast<double>(workers_.size()) / config_.reports_per_second));
}

Seconds Scheduler::ExpectedTime(const StoredJob& job, const Worker& worker, DeckRange decks) const {
  const std::optional<Seconds> deck_time = job.in_play()->deck_time;
  if (!deck_time) return ChunkTime() * kSmallestChunkPart;
  return *deck_time * std::max(1.0, static_cast<double>(decks.size()) / worker.info.threads());
}

void Scheduler::Assign(StoredJob& job, Worker& worker, const Task& task, v1::Assignment& assignment) {
  // A job that names no version of its program keeps the first that plays it.
  for (v1::Bot& bot : *job.record().mutable_job()->mutable_bots()) {
    if (bot.program().empty() || !bot.program_version().empty()) continue;
    bot.set_program_version(worker.info.programs().at(bot.program()));
    unsaved_jobs_.insert(job.id());
  }
  *assignment.mutable_chunk() = ChunkOf(job, task.decks, task.audit);
  *assignment.mutable_job() = job.job();
  Grant(job, worker, assignment.chunk());
  ++(task.duplicate ? happenings_.chunks_duplicated : happenings_.chunks_issued);

  const Seconds cost = ExpectedTime(job, worker, task.decks) * worker.info.threads();
  Owner& owner = owners_[job.record().owner()];
  owner_clock_ = std::max(owner_clock_, owner.share_used);
  owner.share_used = owner_clock_ + cost;
  owner.job_clock = std::max(owner.job_clock, job.in_play()->share_used);
  job.in_play()->share_used = owner.job_clock + cost;
}

}  // namespace carcsim
