#include "tests/benchmarks/cluster/crowd.h"

#include <stdexcept>
#include <utility>

#include "analysis/tally.h"
#include "coordinator/scheduler/types.h"
#include "worker/chunk.h"
#include "worker/deck_player.h"

namespace carcsim {
namespace {

constexpr int kThreadsOfMember = 8;
constexpr double kDeckSeconds = 1.0 / 256;
// Larger tallies repeat these games, which are enough for histograms of a real width.
constexpr uint64_t kRealDecks = 256;

Crowd::Clock::duration Ticks(double seconds) {
  return std::chrono::duration_cast<Crowd::Clock::duration>(std::chrono::duration<double>(seconds));
}

double ThreadSeconds(const v1::Chunk& chunk) { return kDeckSeconds * static_cast<double>(DecksOf(chunk).size()); }

}  // namespace

Crowd::Crowd(const Connection& coordinator, int workers, const v1::Job& job, Pace pace) : job_(job), pace_(pace) {
  constexpr double kSecondsBetweenJoins = 0.005;
  TallyOf(kRealDecks);
  for (int id = 0; id < workers; ++id) {
    v1::WorkerInfo& info = *members_.emplace_back(coordinator).request.mutable_worker();
    info.set_id(id);
    info.set_name("simulated " + std::to_string(id));
    info.set_threads(kThreadsOfMember);
    info.set_signature(WorkerSignature());
  }
  Clock::time_point join = Clock::now();
  for (Member& member : members_) next_calls_.emplace(join += Ticks(kSecondsBetweenJoins), &member);
}

Crowd::~Crowd() {
  for (Member& member : members_) {
    if (member.context) member.context->TryCancel();
  }
  replies_.Shutdown();
  void* tag = nullptr;
  for (bool ok = false; replies_.Next(&tag, &ok);) continue;
}

Crowd::Traffic Crowd::RunFor(std::chrono::duration<double> time) {
  for (const Clock::time_point end = Clock::now() + Ticks(time.count()); Clock::now() < end;) {
    while (!next_calls_.empty() && next_calls_.begin()->first <= Clock::now()) {
      Speak(*next_calls_.extract(next_calls_.begin()).mapped());
    }
    void* tag = nullptr;
    bool ok = false;
    const Clock::time_point wake = next_calls_.empty() ? end : std::min(end, next_calls_.begin()->first);
    if (replies_.AsyncNext(&tag, &ok, wake) == grpc::CompletionQueue::GOT_EVENT) Hear(*static_cast<Member*>(tag));
  }
  return std::exchange(traffic_, {});
}

void Crowd::Speak(Member& member) {
  v1::WorkRequest& request = member.request;
  request.set_sequence(request.sequence() + 1);
  for (; !member.held.empty() && member.held.front().finished <= Clock::now(); member.held.pop_front()) {
    v1::Report& report = *request.add_reports();
    *report.mutable_chunk() = member.held.front().chunk;
    const DeckRange decks = DecksOf(report.chunk());
    // The coordinator may play a first check itself.
    *report.mutable_tally() = decks.size() <= kMaxFirstCheckDecks ? PlayDecks(job_, decks) : TallyOf(decks.size());
    report.set_thread_seconds(ThreadSeconds(report.chunk()));
  }
  request.clear_holdings();
  for (const Held& held : member.held) {
    v1::Holding& holding = *request.add_holdings();
    *holding.mutable_chunk() = held.chunk;
    holding.set_games_played(request.sequence());
  }
  request.set_wants_chunk(member.held.size() < 2);
  ++traffic_.calls;
  traffic_.reports += request.reports_size();
  traffic_.bytes_sent += request.ByteSizeLong();

  member.channel.Prepare(member.context.emplace(), std::chrono::minutes(4));
  member.context->set_wait_for_ready(true);
  member.channel.stub().AsyncWork(&*member.context, request, &replies_)->Finish(&member.reply, &member.status, &member);
  request.clear_reports();
}

void Crowd::Hear(Member& member) {
  if (!member.status.ok()) throw std::runtime_error(member.status.error_message());
  const v1::WorkReply& reply = member.reply;
  traffic_.bytes_received += reply.ByteSizeLong();
  for (const v1::Chunk& unwanted : reply.drop()) {
    std::erase_if(member.held, [&](const Held& held) { return SameChunk(held.chunk, unwanted); });
  }
  const Clock::time_point now = Clock::now();
  if (reply.has_assignment()) {
    const v1::Chunk& chunk = reply.assignment().chunk();
    const Clock::time_point begins = member.held.empty() ? now : std::max(now, member.held.back().finished);
    member.held.push_back({chunk, begins + Ticks(pace_ == Pace::kReal ? ThreadSeconds(chunk) / kThreadsOfMember : 0)});
  }
  const bool asks_again = member.held.empty() || (reply.has_assignment() && member.held.size() < 2);
  next_calls_.emplace(asks_again ? now : std::min(member.held.front().finished, now + Ticks(reply.heartbeat_seconds())),
                      &member);
}

const v1::Tally& Crowd::TallyOf(uint64_t decks) {
  const auto [known, is_new] = tallies_.try_emplace(decks);
  if (is_new && decks == 1) {
    known->second = PlayDecks(job_, {0, 1});
  } else if (is_new && decks <= kRealDecks) {
    known->second = TallyOf(decks - 1);
    Add(PlayDecks(job_, {decks - 1, decks}), known->second);
  } else if (is_new) {
    known->second = TallyOf(decks - decks / 2);
    Add(TallyOf(decks / 2), known->second);
  }
  return known->second;
}

}  // namespace carcsim
