#include "web/live_studies.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/odds/recorded_move.h"
#include "engine/bots/search/endgame.h"
#include "engine/records/notation.h"
#include "engine/text/input_error.h"
#include "formats/results/result_json.h"
#include "web/page_position.h"

namespace carcsim::web {
namespace {

constexpr auto kLongestWork = std::chrono::hours(1);
constexpr auto kTimeBetweenUpdates = std::chrono::milliseconds(700);
// Each round plays this many times the games of the one before, from the first deck again.
constexpr uint64_t kGrowth = 4;
constexpr int kMovesRaced = 24, kMovesSent = 8;

// The games in which about so many tiles are played, from `fewest` to `most`.
uint64_t GamesFor(const State& state, uint64_t tiles, uint64_t fewest, uint64_t most) {
  return std::clamp(tiles / (state.pile.Remaining() + 1), fewest, most);
}

v1::Job JobFrom(const RecordedPosition& position) {
  v1::Job job;
  *job.mutable_rules() = RulesMessage(position.state.rules->config());
  *job.add_bots() = BotMessage({.name = "heuristic", .kind = BotKind::kHeuristic});
  job.set_seed(1);
  job.set_start(position.record.Text());
  return job;
}

Json EstimateJson(const Estimate& estimate) {
  return {{"value", estimate.value}, {"error", estimate.interval ? estimate.interval->HalfWidth() : 0}};
}

Json AdviceUpdate(const AdviceResult& advice, bool done) {
  Json moves = Json::array();
  for (const AdvisedMove& move : advice.moves) {
    const int rank = static_cast<int>(&move - advice.moves.data()) + 1;
    if (rank > kMovesSent && !move.played) continue;
    moves.push_back({{"rank", rank},
                     {"lines", move.lines},
                     {"win", EstimateJson(move.figures.win_rate)},
                     {"margin", EstimateJson(move.figures.margin)},
                     {"tied", !move.clearly_worse},
                     {"played", move.played}});
  }
  return {{"moves", std::move(moves)}, {"games", advice.totals.games}, {"exact", advice.exact}, {"done", done}};
}

Json ReviewUpdate(const ReviewResult& review, bool done) {
  Json whole = JsonOf(review);
  return {{"curve", std::move(whole["curve"])}, {"moves", std::move(whole["moves"])}, {"done", done}};
}

}  // namespace

void LiveWork::Send(const Json& update) {
  if (!cancelled_ && !send_(update)) Cancel();
}

std::optional<AnyResult> LiveWork::Run(const v1::Study& request, const std::function<void(const Study&)>& before_step) {
  RunOptions options{.threads = threads_, .interrupted = &cancelled_};
  options.on_progress = [this](const Progress&) {
    Send(nullptr);  // Only by writing does the server learn that the page has gone.
    if (std::chrono::steady_clock::now() - began_ > kLongestWork) Cancel();
  };
  try {
    StudyOutcome outcome = RunStudy(request, options, before_step);
    if (cancelled_) return std::nullopt;
    return std::move(outcome.result);
  } catch (const JobFailure&) {
    if (cancelled_) return std::nullopt;
    throw;
  }
}

void SimulatePosition(const std::string& record, LiveWork& work) {
  PositionOdds odds(AsMoverKnows(PositionAfter(ReplayOfPage(record))));
  v1::Job job = JobFrom(*odds.position);
  const uint64_t most = GamesFor(odds.state(), 300'000, 1000, 10'000);
  for (const uint64_t games :
       {most / (kGrowth * kGrowth * kGrowth), most / (kGrowth * kGrowth), most / kGrowth, most}) {
    job.set_games(games);
    std::optional<AnyResult> result = work.Run(StudyOfJob(job));
    if (!result) return;
    odds.simulation = std::get<RunResult>(std::move(*result));
    Json wins = Json::array(), holes = Json::object();
    for (const SideSummary& seat : odds.simulation->seats) wins.push_back(EstimateJson(seat.win_rate));
    // Until there are enough games, counting is nearer the truth.
    for (const Hole& hole :
         odds.SimulationLeads() && games >= most / kGrowth ? odds.prospects.holes : std::vector<Hole>()) {
      for (const Estimate& rate : odds.Drawn(hole).by_seat) holes[CellName(hole.cell)].push_back(rate.value);
    }
    work.Send({{"wins", std::move(wins)}, {"holes", std::move(holes)}, {"games", games}, {"done", games == most}});
  }
}

void AdvisePosition(const std::string& record, std::optional<int> turn, const std::string& lines, LiveWork& work) {
  const Replay replay = ReplayOfPage(record);
  v1::Study request;
  SharedPosition position;
  if (turn) {
    const std::optional<RecordedMove> move = RecordedMoveAfter(replay.record, *turn);
    if (!move) throw InputError("no tile was drawn at this turn");
    position = move->position;
    for (const std::string& line : FirstMoveOf(*position, move->following)) request.mutable_advice()->add_played(line);
  } else {
    position = PositionAfter(replay, lines);
  }
  const State& state = position->state;
  if (state.over || NextStep(state) != Step::kPlace) throw InputError("there is no tile to be placed now");

  if (!CanSolve(state)) {
    Json hunches = Json::array();
    for (const MoveLines& move : CandidatesFor(state, kMovesSent).moves) {
      hunches.push_back({{"rank", hunches.size() + 1}, {"lines", move}});
    }
    work.Send({{"moves", std::move(hunches)}, {"games", 0}, {"exact", false}, {"done", false}});
  }
  v1::Playouts& playouts = *request.mutable_advice()->mutable_playouts();
  *playouts.mutable_table() = JobFrom(*position);
  playouts.set_moves(kMovesRaced);
  const uint64_t most = GamesFor(state, 120'000, 512, 8192);
  for (uint64_t games = most / (kGrowth * kGrowth * kGrowth); true; games *= kGrowth) {
    playouts.set_games(games);
    const std::optional<AnyResult> result = work.Run(request);
    if (!result) return;
    const AdviceResult& advice = std::get<AdviceResult>(*result);
    const bool done = advice.exact || games * kGrowth > most;
    work.Send(AdviceUpdate(advice, done));
    if (done) return;
  }
}

void ReviewGame(const std::string& record, std::optional<Seat> seat, bool thorough, LiveWork& work) {
  const SharedPosition position = PositionAfter(ReplayOfPage(record));
  v1::Study request;
  v1::Playouts& playouts = *request.mutable_review()->mutable_playouts();
  *playouts.mutable_table() = JobFrom(*position);
  if (seat) request.mutable_review()->set_seat(*seat);
  if (!thorough) {
    playouts.set_games(position->state.rules->IsBaseOnly() ? 96 : 32);
    playouts.set_moves(4);
  }
  auto last_sent = std::chrono::steady_clock::now();
  const std::optional<AnyResult> result = work.Run(request, [&](const Study& study) {
    if (std::chrono::steady_clock::now() - last_sent < kTimeBetweenUpdates) return;
    work.Send(ReviewUpdate(std::get<ReviewResult>(study.Finish()), false));
    last_sent = std::chrono::steady_clock::now();
  });
  if (result) work.Send(ReviewUpdate(std::get<ReviewResult>(*result), true));
}

}  // namespace carcsim::web
