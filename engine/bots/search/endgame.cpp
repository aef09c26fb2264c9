#include "engine/bots/search/endgame.h"

#include <algorithm>
#include <map>
#include <memory>
#include <optional>

#include "engine/bots/greedy/greedy.h"
#include "engine/game/placement.h"
#include "engine/game/scoring.h"
#include "engine/game/turn.h"

namespace carcsim {
namespace {

// Half wins in units of kHalfWin, plus the lead, summed over the orders in which the tiles left can come.
using Outcome = int64_t;
constexpr Outcome kHalfWin = 1 << 24, kBeyondAll = Outcome{1} << 50;

// Only outcomes strictly between these need to be exact. Any other may be given as a bound on its own side.
struct Window {
  Outcome low = -kBeyondAll, high = kBeyondAll;
};

constexpr int OrdersOf(int tiles) { return tiles <= 1 ? 1 : tiles * OrdersOf(tiles - 1); }

// Alpha-beta, in which a draw first tries each tile's last best move: together those mostly refute the move before.
class Solver {
 public:
  explicit Solver(Seat seat) : seat_(seat) {}

  // Calls visit(action, state after it) for each different answer to the decision, until it returns false.
  template <typename Visit>
  void ForEachAnswer(const State& state, const Decision& decision, int level, Visit visit) {
    bool goes_on = true;
    const auto play = [&](Action action) { goes_on = goes_on && visit(action, After(state, action, level)); };
    if (decision.ask == Ask::kPlacement) {
      const Frontier& frontier = state.board.frontier();
      ForEachFit(frontier, decision.placements.plain, state.Tile().distinct_rotations,
                 [&](Slot slot, Rotation rotation) { play(AtSite(Verb::kPlace, frontier.site[slot], rotation)); });
      return;
    }
    FixedList<FeatureId, kMaxSegmentsOnTile + 1> features;
    for (const Action option : decision.options) {
      if (features.Insert(state.board.FeatureIdOf(option.segment))) play(option);
    }
  }

  // Plays on in `state`, which is that of `level`.
  Outcome Solve(State& state, int level, Window window = {}) {
    Decision& decision = DecisionAt(level);
    Advance(state, decision);
    LevelAt(level).spot = std::nullopt;
    if (state.over) return OutcomeOf(state, state.scores[seat_] - state.scores[1 - seat_]);
    if (decision.ask == Ask::kTile) return SolveDraw(state, level, window);
    const int sign = SignOf(decision.seat);
    // With the last tile the greatest lead is the best move, and needs no playing.
    if (decision.ask == Ask::kPlacement && state.pile.Empty()) {
      return OutcomeOf(state, sign * BestGreedyLead(state, decision));
    }
    Outcome best = -sign * kBeyondAll;
    Outcome& assured = sign > 0 ? window.low : window.high;
    ForEachAnswer(state, decision, level + 1, [&](Action action, State& next) {
      const Outcome outcome = Solve(next, level + 1, window);
      if (sign * outcome > sign * best) best = outcome;
      if (sign * outcome > sign * assured) {
        assured = outcome;
        NoteBest(state, action, level);
      }
      return window.low < window.high;
    });
    return best;
  }

  Decision& DecisionAt(int level) { return LevelAt(level).decision; }

 private:
  struct Level {
    State state;
    Decision decision;
    std::optional<int> spot;  // The tile's segment in the best answer, if this level is an action.
  };
  // A move in terms that hold on other boards too.
  struct Move {
    Cell cell;
    Rotation rotation;
    std::optional<int> spot;
  };

  Level& LevelAt(size_t level) {
    while (levels_.size() <= level) levels_.push_back(std::make_unique_for_overwrite<Level>());
    return *levels_[level];
  }

  State& After(const State& state, Action action, int level) {
    State& next = LevelAt(level).state;
    next.CopyUsed(state);
    Apply(next, action);
    return next;
  }

  int SignOf(Seat seat) const { return seat == seat_ ? 1 : -1; }

  Outcome OutcomeOf(const State& state, int margin) const {
    const int for_a_tie = state.Has(Variant::kStarterLosesTies) ? 2 * seat_ : 1;
    return kHalfWin * (margin > 0 ? 2 : margin < 0 ? 0 : for_a_tie) + margin;
  }

  std::optional<Move>& LastBest(const State& state) { return last_best_[{state.pile.Remaining(), state.part.tile}]; }

  void NoteBest(const State& state, Action action, int level) {
    if (action.verb == Verb::kPlace) {
      LastBest(state) = {state.board[action.site].cell, action.value, LevelAt(level + 1).spot};
    } else {
      LevelAt(level).spot =
          action.verb == Verb::kPass ? std::nullopt : std::optional(state.board[action.segment].index);
    }
  }

  // The outcome of the last best move with the tile just drawn, if that is legal here.
  std::optional<Outcome> Probe(State& state, int level) {
    const std::optional<Move> move = LastBest(state);
    if (!move) return std::nullopt;
    const SiteId site = state.board.SiteAt(move->cell);
    const Slot slot = state.board[site].slot;
    const Frontier& frontier = state.board.frontier();
    if (slot >= frontier.size || !frontier.Fits(slot, state.Tile().patterns[move->rotation])) return std::nullopt;
    Apply(state, AtSite(Verb::kPlace, site, move->rotation));
    Decision& action = DecisionAt(level);
    Advance(state, action, {Step::kFindCompleted});
    if (action.ask != Ask::kNothing) {
      const SegmentId spot = move->spot ? state.TileSite().SegmentAt(*move->spot) : kNoSegment;
      const auto found = std::ranges::find(action.options, spot, &Action::segment);
      Apply(state, found != action.options.end() ? *found : Action{});
    }
    return Solve(state, level);
  }

  Outcome SolveDraw(State& state, int level, Window window) {
    const auto draw = [&](int index) { return Valued(Verb::kDraw, state.pile.FirstOf(Stack::kMain) + index); };
    const int tiles = state.pile.Remaining();
    if (tiles == 1) {
      Apply(state, draw(0));
      return Solve(state, level, window);
    }
    // From here on, all is as the player who draws sees it.
    const int sign = SignOf(state.player);
    const Outcome enough = sign > 0 ? window.high : -window.low;
    std::array<Outcome, kMaxTilesToSolve> at_least;
    Outcome sum = 0;
    for (int index = 0; index < tiles; ++index) {
      const std::optional<Outcome> probed = Probe(After(state, draw(index), level + 1), level + 1);
      sum += at_least[index] = probed ? sign * *probed : -OrdersOf(tiles - 1) * 3 * kHalfWin;
    }
    for (int index = 0; index < tiles && sum < enough; ++index) {
      const Outcome others = sum - at_least[index], wanted = enough - others;
      const Window own = sign > 0 ? Window{at_least[index], wanted} : Window{-wanted, -at_least[index]};
      sum = others + std::max(at_least[index], sign * Solve(After(state, draw(index), level + 1), level + 1, own));
    }
    return sign * sum;
  }

  Seat seat_;
  std::vector<std::unique_ptr<Level>> levels_;
  std::map<std::pair<int, TileKind>, std::optional<Move>> last_best_;  // By the tiles left, and the one in hand.
};

}  // namespace

bool CanSolve(const State& state, int tiles) {
  // The work grows with the square of the frontier, or faster. Few games of 72 tiles have a longer one.
  constexpr int kLongestForAllTiles = 64;
  if (state.board.frontier().size > kLongestForAllTiles) tiles = std::min(tiles, kMaxTilesToSolve - 1);
  return state.rules->IsBaseOnly() && state.players == 2 && !state.over && state.pile.Remaining() <= tiles &&
         state.pile.Available() == state.pile.Remaining();
}

std::vector<ExactMove> SolveEndgame(const State& state) {
  Solver solver(state.player);
  const auto root = std::make_unique<State>(state);
  Advance(*root, solver.DecisionAt(0));
  std::vector<std::pair<Outcome, ExactMove>> found;
  const double orders = OrdersOf(state.pile.Remaining());
  const auto note = [&](Action placement, Action figure, Outcome outcome) {
    const Outcome half_wins = (outcome + kHalfWin / 2) / kHalfWin, margin = outcome - half_wins * kHalfWin;
    found.push_back({outcome, {placement, figure, double(half_wins) / (2 * orders), double(margin) / orders}});
    return true;
  };
  if (solver.DecisionAt(0).ask != Ask::kPlacement) return {};
  solver.ForEachAnswer(*root, solver.DecisionAt(0), 1, [&](Action placement, State& placed) {
    Decision& action = solver.DecisionAt(1);
    Advance(placed, action, {Step::kFindCompleted});
    if (action.ask == Ask::kNothing) return note(placement, {}, solver.Solve(placed, 1));
    solver.ForEachAnswer(placed, action, 2,
                         [&](Action figure, State& next) { return note(placement, figure, solver.Solve(next, 2)); });
    return true;
  });
  std::vector<ExactMove> moves;
  while (!found.empty()) {
    const auto best = std::ranges::max_element(found, {}, [](const auto& move) { return move.first; });
    moves.push_back(best->second);
    found.erase(best);
  }
  return moves;
}

Action ChooseExactly(const State& state, const Decision& decision) {
  Solver solver(decision.seat);
  Action choice;
  Outcome best = -kBeyondAll;
  solver.ForEachAnswer(state, decision, 0, [&](Action action, State& next) {
    const Outcome outcome = solver.Solve(next, 0, {.low = best});
    if (outcome > best) std::tie(best, choice) = std::pair(outcome, action);
    return true;
  });
  return choice;
}

}  // namespace carcsim
