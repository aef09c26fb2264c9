#include "studies/advice.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "analysis/job_signature.h"
#include "analysis/odds/move_reasons.h"
#include "analysis/odds/recorded_move.h"
#include "analysis/odds/tiles_left.h"
#include "engine/bots/search/endgame.h"
#include "engine/game/scoring.h"
#include "engine/play/match.h"
#include "engine/text/input_error.h"
#include "studies/signed_jobs.h"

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
// The two sides of a draw cannot share their decks, so a point of the curve takes this many times a move's.
constexpr uint64_t kCurveDecks = 4;
constexpr size_t kPointsInStep = 8;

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

Estimate Exactly(double value) { return {value, Interval{value, value}}; }
MoveFigures ExactFigures(double win_chance, double margin) { return {Exactly(win_chance), Exactly(margin)}; }

AdviceResult SolvedAdvice(const SharedPosition& position, const MoveLines& played) {
  const std::vector<ExactMove> solved = SolveEndgame(position->state);
  std::vector<MoveLines> moves;
  moves.reserve(solved.size());
  for (const ExactMove& move : solved) moves.push_back(LinesOf(position->state, move.placement, move.figure));
  const size_t played_move = played.empty() ? moves.size() : FindMove(*position, moves, played);
  AdviceResult advice{.exact = true, .legal_moves = static_cast<int>(moves.size())};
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

// The judging of one position's moves. The move that was played has no bearing on the race: if it is not a candidate,
// it is played out afterwards.
class Judging {
 public:
  enum class By : uint8_t { kPlayouts, kSearch };

  Judging(const v1::Playouts& asked, SharedPosition position, MoveLines played, int usual_moves, uint64_t usual_decks,
          By by = By::kPlayouts)
      : position_(std::move(position)), played_(std::move(played)), job_(asked.table()) {
    job_.set_start(position_->record.Text());
    job_.set_games(asked.has_games() ? asked.games() : usual_decks);
    if (job_.games() == 0 || (asked.has_moves() && asked.moves() == 0))
      throw InputError("advice needs games, and moves to try");
    if (CanSolve(position_->state)) return;
    candidates_ = CandidatesFor(position_->state, asked.has_moves() ? static_cast<int>(asked.moves()) : usual_moves);
    if (by == By::kSearch) {
      MoveLines searched = SearchedMove(position_->state);
      searched_move_ = std::min(FindMove(*position_, candidates_.moves, searched), candidates_.moves.size() - 1);
      candidates_.moves[searched_move_] = std::move(searched);
    }
    race_.emplace(static_cast<int>(candidates_.moves.size()), job_.games());
    if (!played_.empty()) played_move_ = FindMove(*position_, candidates_.moves, played_);
  }

  const RecordedPosition& position() const { return *position_; }
  const State& state() const { return position_->state; }
  const MoveLines& played() const { return played_; }
  const v1::Job& job() const { return job_; }
  bool IsOver() const { return !race_ || race_->Next() == nullptr; }

  StudyStep Next() const {
    std::vector<MoveLines> moves;
    for (const int move : race_->Next()->moves) moves.push_back(candidates_.moves[move]);
    return PlayOut(moves, race_->Next()->decks);
  }

  StudyStep PlayOut(std::span<const MoveLines> moves, DeckRange decks) const {
    StudyStep step{
        {}, fmt::format("turn {}", TilesPlayed(state())), games_, race_->PlannedGames(), /*disposable=*/true};
    for (const MoveLines& move : moves) {
      if (step.jobs.empty() || step.jobs.back().moves_size() == kMaxMovesInMatch) step.jobs.push_back(job_);
      step.jobs.back().add_moves(TextOf(move));
    }
    step.jobs = OnDecks(std::move(step.jobs), decks);
    return step;
  }

  void Absorb(std::vector<v1::MoveSums> sums) {
    games_ += sums.size() * race_->Next()->decks.size();
    race_->Absorb(std::move(sums));
    if (!IsOver() || played_move_ != candidates_.moves.size()) return;
    candidates_.moves.push_back(played_);
    race_->AddLateMove();
  }

  // Without what a PlayoutResult holds.
  AdviceResult Ranking() const {
    if (!race_) return SolvedAdvice(position_, played_);
    AdviceResult advice{.legal_moves = std::max(candidates_.legal, static_cast<int>(candidates_.moves.size()))};
    for (const RankedMove& ranked : race_->Ranking()) {
      const bool is_played = played_move_ == static_cast<size_t>(ranked.move);
      advice.moves.push_back({ranked, is_played ? played_ : candidates_.moves[ranked.move], is_played});
    }
    return advice;
  }

  // The move of `search`, unless another has a clear lead over it.
  AdvisedMove Verdict() const {
    const std::vector<AdvisedMove> ranking = Ranking().moves;
    const AdvisedMove& searched = *std::ranges::find(ranking, static_cast<int>(searched_move_), &AdvisedMove::move);
    return IsClearLead(searched.behind) ? ranking.front() : searched;
  }

 private:
  SharedPosition position_;
  MoveLines played_;
  v1::Job job_;
  Candidates candidates_;
  std::optional<MoveRace> race_;  // Absent where the endgame can be solved.
  std::optional<size_t> played_move_;
  size_t searched_move_ = 0;
  uint64_t games_ = 0;
};

PlayoutResult BeforePlayouts(const v1::Playouts& asked) {
  PlayoutResult result{PositionOfRecord(asked.table().start())};
  result.totals.engine_signature = JobSignature(SignedJob(asked));
  return result;
}

// Adds a step to the totals, and returns its moves' sums. If it was cut short, the totals become partial instead.
std::vector<v1::MoveSums> AddPlayouts(std::span<const v1::Result> results, double seconds, StudyTotals& totals) {
  std::vector<v1::MoveSums> sums;
  totals.wall_seconds += seconds;
  if (!StudyTotals(results).IsWhole()) totals.ending = v1::Result::ENDING_PARTIAL;
  for (const v1::Result& result : results) {
    if (!totals.IsWhole()) break;
    totals.Add(result);
    sums.insert(sums.end(), result.tally().moves().begin(), result.tally().moves().end());
  }
  return sums;
}

class Advice : public Study {
 public:
  explicit Advice(const v1::Advice& request) : request_(request), grounds_(BeforePlayouts(request.playouts())) {
    const State& state = grounds_.position->state;
    if (!HasTileInHand(state)) throw InputError("advice needs a position with a tile in hand");
    judging_.emplace(request.playouts(), grounds_.position, MoveLines(request.played().begin(), request.played().end()),
                     state.rules->IsBaseOnly() ? kMaxBaseMoves : kMaxGeneralMoves, DefaultDecks(state));
    grounds_.job = judging_->job();
  }

  std::unique_ptr<Study> Copy() const override { return std::make_unique<Advice>(*this); }

  std::optional<StudyStep> Next() const override {
    return judging_->IsOver() || !grounds_.totals.IsWhole() ? std::nullopt : std::optional(judging_->Next());
  }

  void Absorb(std::vector<v1::Result> results, double seconds) override {
    std::vector<v1::MoveSums> sums = AddPlayouts(results, seconds, grounds_.totals);
    if (grounds_.totals.IsWhole()) judging_->Absorb(std::move(sums));
  }

  AnyResult Finish() const override {
    if (!grounds_.totals.IsWhole()) throw NoResult("the moves could not all be played out");
    AdviceResult advice = judging_->Ranking();
    static_cast<PlayoutResult&>(advice) = grounds_;
    advice.request = request_;
    return advice;
  }

 private:
  v1::Advice request_;
  PlayoutResult grounds_;
  std::optional<Judging> judging_;
};

// First each position is played out before and after its draw, for the curve. Then `search` names its move at each
// turn, and that is raced against the others, which overrule it only by a clear lead. A winner is ahead partly by its
// luck, so on the decks that chose it the loss would look too large: it then meets the played move again, on fresh
// decks.
class Review : public Study {
 public:
  explicit Review(const v1::Review& request)
      : review_{BeforePlayouts(request.playouts()), request},
        record_(review_.position->record.Text()),
        starts_(TurnStartsOf(record_)),
        next_turn_(TilesBeforeFirstMove(record_)) {
    PlanCurve();
  }

  std::unique_ptr<Study> Copy() const override { return std::make_unique<Review>(*this); }

  std::optional<StudyStep> Next() const override {
    if (!review_.totals.IsWhole()) return std::nullopt;
    if (!curve_step_.jobs.empty()) return curve_step_;
    if (!judging_) return std::nullopt;
    if (!judging_->IsOver()) return judging_->Next();
    const uint64_t decks = judging_->job().games();
    const AdvisedMove best = judging_->Verdict();
    return judging_->PlayOut(best.played ? std::vector(1, best.lines) : std::vector{best.lines, judging_->played()},
                             {decks, 3 * decks});
  }

  void Absorb(std::vector<v1::Result> results, double seconds) override {
    std::vector<v1::MoveSums> sums = AddPlayouts(results, seconds, review_.totals);
    if (!review_.totals.IsWhole()) return;
    if (!curve_step_.jobs.empty()) return AbsorbCurve(results);
    if (!judging_->IsOver()) return judging_->Absorb(std::move(sums));
    const AdvisedMove best = judging_->Verdict();
    AddMove(
        {.best = best.lines,
         .games = 2 * judging_->job().games(),
         .played_figures = FiguresOf(sums.back()),
         .best_figures = FiguresOf(sums.front()),
         .loss = best.played ? MoveFigures{{0, Interval{}}, {0, Interval{}}} : GapBetween(sums.front(), sums.back())});
    BeginNextMove();
  }

  AnyResult Finish() const override {
    ReviewResult review = review_;
    if (review.job) review.job->clear_start();
    std::ranges::sort(review.moves, {}, [](const ReviewedMove& move) {
      return std::tuple(-move.loss.win_rate.value, -move.loss.margin.value, move.turn);
    });
    return review;
  }

 private:
  // The jobs of the next few points. After the last, the moves begin.
  void PlanCurve() {
    const v1::Playouts& asked = review_.request.playouts();
    if ((asked.has_games() && asked.games() == 0) || (asked.has_moves() && asked.moves() == 0)) {
      throw InputError("advice needs games, and moves to try");
    }
    curve_step_ = {.stage = "the chance to win", .disposable = true};
    planned_.clear();
    for (size_t point = review_.curve.size(); point < starts_.size() && planned_.size() < kPointsInStep; ++point) {
      const SharedPosition position = PositionOfRecord(record_.substr(0, starts_[point].record_size));
      planned_.push_back({starts_[point].turn, position->state.player});
      AddCurveJob(*position);
      const auto move = point + 1 < starts_.size() + review_.position->state.over
                            ? RecordedMoveAfter(record_, starts_[point].turn)
                            : std::nullopt;
      if (!move || move->position->state.player != position->state.player) continue;
      planned_.back().after_draw.emplace();
      AddCurveJob(*move->position);
    }
    if (!planned_.empty()) return;
    const State& last = review_.position->state;
    if (last.over) {
      CurvePoint& end = review_.curve.emplace_back(CurvePoint{TilesPlayed(last), last.player});
      const SeatSet winners = Winners(last);
      for (const Seat seat : last.AllSeats())
        end.win_chance.push_back(Exactly(winners.Has(seat) * 1.0 / winners.Count()));
    }
    BeginNextMove();
  }

  // A drawn tile and the position after its move have the same pile, and so the same decks.
  void AddCurveJob(const RecordedPosition& position) {
    const v1::Playouts& asked = review_.request.playouts();
    v1::Job& job = curve_step_.jobs.emplace_back(asked.table());
    job.set_start(position.record.Text());
    job.set_games(kCurveDecks * (asked.has_games() ? asked.games() : DefaultDecks(position.state) / kReviewThrift));
  }

  void AbsorbCurve(std::span<const v1::Result> results) {
    auto result = results.begin();
    for (CurvePoint& point : planned_) {
      for (const SideSummary& seat : RunResult(*result++).seats) point.win_chance.push_back(seat.win_rate);
      if (point.after_draw) point.after_draw = RunResult(*result++).seats[point.player].win_rate;
      review_.curve.push_back(std::move(point));
    }
    review_.job = curve_step_.jobs.back();
    PlanCurve();
  }

  // Goes on to the next move that needs games, solving those that do not.
  void BeginNextMove() {
    const v1::Review& request = review_.request;
    while (next_turn_ < TilesPlayed(review_.position->state)) {
      const auto move = RecordedMoveAfter(record_, next_turn_++);
      if (!move) continue;
      const State& state = move->position->state;
      if (request.has_seat() && request.seat() != static_cast<uint32_t>(state.player)) continue;
      judging_.emplace(request.playouts(), move->position, FirstMoveOf(*move->position, move->following),
                       kMaxReviewedMoves, DefaultDecks(state) / kReviewThrift, Judging::By::kSearch);
      review_.job = judging_->job();
      if (!judging_->IsOver()) return;
      const std::vector<AdvisedMove> solved = judging_->Ranking().moves;
      const AdvisedMove& made = solved.at(std::ranges::find_if(solved, &AdvisedMove::played) - solved.begin());
      const AdvisedMove& best = made.clearly_worse ? solved.front() : made;
      AddMove({.exact = true,
               .best = best.lines,
               .played_figures = made.figures,
               .best_figures = best.figures,
               .loss = made.behind});
    }
    judging_.reset();
  }

  void AddMove(ReviewedMove move) {
    move.turn = TilesPlayed(judging_->state());
    move.player = judging_->state().player;
    move.tile = judging_->state().part.tile;
    move.played = judging_->played();
    if (move.CostsSomething()) move.reasons = ReasonsAgainst(judging_->position(), move.played, move.best);
    review_.moves.push_back(std::move(move));
  }

  ReviewResult review_;
  std::string record_;
  std::vector<TurnStart> starts_;
  StudyStep curve_step_;
  std::vector<CurvePoint> planned_;  // Those that the step is for.
  int next_turn_;
  std::optional<Judging> judging_;
};

}  // namespace

std::unique_ptr<Study> MakeAdvice(const v1::Advice& request) { return std::make_unique<Advice>(request); }
std::unique_ptr<Study> MakeReview(const v1::Review& request) { return std::make_unique<Review>(request); }

}  // namespace carcsim
