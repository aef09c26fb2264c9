#include "coordinator/service/referee.h"

#include <algorithm>
#include <vector>

#include "platform/system/limits.h"

namespace carcsim {

Referee::Referee() : player_(std::make_unique<ChunkPlayer>(ChunkPlayer::Options{.threads = AvailableThreads()})) {}

Referee::~Referee() {
  EndPlayer(std::move(player_), [] { return true; });
}

void Referee::Serve(Scheduler& scheduler) {
  for (const ChunkPlayer::Played& played : player_->Collect().finished) {
    in_play_.erase(played.report.chunk().job_id());
    scheduler.Settle(played.report);
  }
  const std::vector<v1::Assignment> wanted = scheduler.ForReferee();
  std::erase_if(in_play_, [&](const auto& playing) {
    const auto of_its_job = [&](const v1::Assignment& other) { return other.chunk().job_id() == playing.first; };
    if (std::ranges::any_of(wanted, of_its_job)) return false;
    player_->Drop(playing.second);
    return true;
  });
  for (const v1::Assignment& assignment : wanted) {
    if (in_play_.try_emplace(assignment.chunk().job_id(), assignment.chunk()).second) player_->Add(assignment);
  }
}

}  // namespace carcsim
