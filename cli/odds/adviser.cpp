#include "cli/odds/adviser.h"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/tally.h"
#include "engine/bots/endgame.h"
#include "engine/play/match.h"

namespace carcsim {
namespace {

// By default each of the best moves has this many tiles played after it, so the work is alike early and late.
constexpr uint64_t kTilesAfterMove = 48'000;
constexpr uint64_t kMinDefaultDecks = 256, kMaxDefaultDecks = 4096;
// Expansions can give thousands of moves. The base game has some hundred, and all are tried.
constexpr int kMaxBaseMoves = 1000, kMaxGeneralMoves = 24;
// A review has many positions to go through.
constexpr int kMaxReviewedMoves = 12;
constexpr uint64_t kReviewThrift = 4;

uint64_t DefaultDecks(const State& state) {
  return std::clamp(kTilesAfterMove / (state.pile.Remaining() + 1), kMinDefaultDecks, kMaxDefaultDecks);
}

// The end of `moves` if it is not among them.
size_t FindMove(const RecordedPosition& position, const std::vector<MoveLines>& moves, const MoveLines& wanted) {
  const std::string key = MoveKey(position, wanted);
  // Equal moves begin alike up to their rotation, which spares playing the others.
  const std::string cell = wanted.front().substr(0, wanted.front().find(' ', std::string_view("p1 place ").size()));
  const auto is_wanted = [&](const MoveLines& move) {
    return move.front().starts_with(cell) && MoveKey(position, move) == key;
  };
  return std::ranges::find_if(moves, is_wanted) - moves.begin();
}

MoveFigures ExactFigures(double win_chance, double margin) {
  return {{win_chance, Interval{win_chance, win_chance}}, {margin, Interval{margin, margin}}};
}

Advice SolvedAdvice(const SharedPosition& position, const MoveLines& played) {
  const std::vector<ExactMove> solved = SolveEndgame(position->state);
  std::vector<MoveLines> moves;
  moves.reserve(solved.size());
  for (const ExactMove& move : solved) moves.push_back(LinesOf(position->state, move.placement, move.figure));
  const size_t played_move = played.empty() ? moves.size() : FindMove(*position, moves, played);
  Advice advice{.position = position, .exact = true, .legal_moves = static_cast<int>(moves.size())};
  for (size_t rank = 0; rank < solved.size(); ++rank) {
    const double win_gap = solved[0].win_chance - solved[rank].win_chance;
    const double margin_gap = solved[0].margin - solved[rank].margin;
    const RankedMove ranked = {.move = static_cast<int>(rank),
                               .figures = ExactFigures(solved[rank].win_chance, solved[rank].margin),
                               .behind = ExactFigures(win_gap, margin_gap),
                               .clearly_worse = win_gap > 0 || margin_gap > 0};
    advice.moves.push_back({ranked, rank == played_move ? played : moves[rank], rank == played_move});
  }
  return advice;
}

ReviewedMove SolvedReview(const SharedPosition& position, const MoveLines& played) {
  const Advice advice = SolvedAdvice(position, played);
  const AdvisedMove& made =
      advice.moves.at(std::ranges::find_if(advice.moves, &AdvisedMove::played) - advice.moves.begin());
  const AdvisedMove& best = made.clearly_worse ? advice.moves.front() : made;
  return {.position = position,
          .exact = true,
          .played = played,
          .best = best.lines,
          .played_figures = made.figures,
          .best_figures = best.figures,
          .loss = made.behind};
}

RunOptions ForSmallJobs(RunOptions options) {
  options.delete_when_done = true;
  return options;
}

}  // namespace

int Advice::TiedMoves() const {
  return static_cast<int>(std::ranges::count(moves, false, &AdvisedMove::clearly_worse));
}

Adviser::Adviser(JobFlags& job, RunOptions options, std::optional<int> max_moves)
    : flags_(job), max_moves_(max_moves), runner_(ForSmallJobs(std::move(options))) {
  totals_.engine_signature = EngineSignature();
}

Advice Adviser::Advise(const SharedPosition& position, const MoveLines& played) {
  const State& state = position->state;
  const uint64_t decks = flags_.games.value_or(DefaultDecks(state));
  job_ = flags_.Job(*position, decks);
  if (CanSolve(state)) return SolvedAdvice(position, played);
  const int max_moves = max_moves_.value_or(state.rules->IsBaseOnly() ? kMaxBaseMoves : kMaxGeneralMoves);
  return Race(position, played, max_moves, decks);
}

ReviewedMove Adviser::Review(const SharedPosition& position, const MoveLines& played) {
  const State& state = position->state;
  const uint64_t decks = flags_.games.value_or(DefaultDecks(state) / kReviewThrift);
  job_ = flags_.Job(*position, decks);
  if (CanSolve(state)) return SolvedReview(position, played);
  const Advice advice = Race(position, played, max_moves_.value_or(kMaxReviewedMoves), decks);
  const AdvisedMove& best = advice.moves.front();
  ReviewedMove review{.position = position, .played = played, .best = best.lines, .games = 2 * decks};
  // The best move is the best partly by its luck, so on the decks that chose it the loss would look too large.
  const std::vector<MoveLines> moves = best.played ? std::vector(1, played) : std::vector{best.lines, played};
  const std::vector<v1::MoveSums> sums = PlayOut(moves, {decks, decks + review.games});
  review.best_figures = FiguresOf(sums.front());
  review.played_figures = FiguresOf(sums.back());
  review.loss = best.played ? best.behind : GapBetween(sums.front(), sums.back());
  return review;
}

// The move that was played has no bearing on the race. If it is not a candidate, it is played out afterwards.
Advice Adviser::Race(const SharedPosition& position, const MoveLines& played, int max_moves, uint64_t decks) {
  Candidates candidates = CandidatesFor(position->state, max_moves);
  std::vector<MoveLines>& moves = candidates.moves;
  MoveRace race(static_cast<int>(moves.size()), decks, [&](std::span<const int> numbers, DeckRange range) {
    std::vector<MoveLines> chosen;
    for (const int number : numbers) chosen.push_back(moves[number]);
    return PlayOut(chosen, range);
  });
  const int turn = position->state.statistics.events[Index(Event::kTilePlaced)];
  runner_.BeginStage(fmt::format("turn {}", turn), race.PlannedGames());
  race.Run();
  std::optional<size_t> played_move;
  if (!played.empty()) played_move = FindMove(*position, moves, played);
  if (played_move == moves.size()) {
    moves.push_back(played);
    race.AddLateMove();
  }
  Advice advice{.position = position, .legal_moves = std::max(candidates.legal, static_cast<int>(moves.size()))};
  for (const RankedMove& ranked : race.Ranking()) {
    const bool is_played = played_move == static_cast<size_t>(ranked.move);
    advice.moves.push_back({ranked, is_played ? played : moves[ranked.move], is_played});
  }
  return advice;
}

std::vector<v1::MoveSums> Adviser::PlayOut(std::span<const MoveLines> moves, DeckRange decks) {
  std::vector<v1::Job> jobs;
  for (const MoveLines& move : moves) {
    if (jobs.empty() || jobs.back().moves_size() == kMaxMovesInMatch) jobs.push_back(*job_);
    v1::Job& job = jobs.back();
    job.add_moves(TextOf(move));
    job.set_first_deck(decks.begin);
    job.set_games(decks.size() * job.moves_size());
  }
  std::vector<v1::MoveSums> sums;
  for (const v1::Result& result : runner_.Run(jobs)) {
    if (result.ending() == v1::Result::ENDING_PARTIAL) throw AdviceInterrupted();
    sums.insert(sums.end(), result.tally().moves().begin(), result.tally().moves().end());
    totals_.games += result.tally().games();
    totals_.digest = ChainDigest(totals_.digest, result.digest());
    totals_.engine_signature = result.engine_signature();
    totals_.cpu_seconds += result.cpu_seconds();
    if (!result.warning().empty()) totals_.warning = result.warning();
  }
  totals_.wall_seconds = runner_.WallSeconds();
  return sums;
}

}  // namespace carcsim
