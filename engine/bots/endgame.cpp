#include "engine/bots/endgame.h"

#include <algorithm>
#include <compare>
#include <memory>

#include "engine/bots/greedy/greedy.h"
#include "engine/game/placement.h"
#include "engine/game/scoring.h"
#include "engine/game/turn.h"

namespace carcsim {
namespace {

// Sums over the orders in which the tiles left can come, so that all is in integers.
struct Outcome {
  int half_wins, margin;

  auto operator<=>(const Outcome&) const = default;
};

constexpr int OrdersOf(int tiles) { return tiles <= 1 ? 1 : tiles * OrdersOf(tiles - 1); }

class Solver {
 public:
  explicit Solver(Seat seat) : seat_(seat) {}

  // Calls visit(action, state after it) for each different answer to the decision that `state` asks.
  template <typename Visit>
  void ForEachAnswer(const State& state, const Decision& decision, int level, Visit visit) {
    const auto play = [&](Action action) {
      State& next = LevelAt(level).state;
      next.CopyUsed(state);
      Apply(next, action);
      return visit(action, next);
    };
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
  Outcome Solve(State& state, int level) {
    Decision& decision = LevelAt(level).decision;
    Advance(state, decision);
    if (state.over) return OutcomeOf(state, state.scores[seat_] - state.scores[1 - seat_]);
    if (decision.ask == Ask::kTile) return SolveDraw(state, level);
    const int sign = decision.seat == seat_ ? 1 : -1;
    // With the last tile the greatest lead is the best move, and needs no playing.
    if (decision.ask == Ask::kPlacement && state.pile.Empty()) {
      return OutcomeOf(state, sign * BestGreedyLead(state, decision));
    }
    Outcome best = {-sign * INT_MAX, 0};
    ForEachAnswer(state, decision, level + 1, [&](Action, State& next) {
      const Outcome outcome = Solve(next, level + 1);
      best = sign > 0 ? std::max(best, outcome) : std::min(best, outcome);
    });
    return best;
  }

  Decision& DecisionAt(int level) { return LevelAt(level).decision; }

 private:
  struct Level {
    State state;
    Decision decision;
  };

  Level& LevelAt(size_t level) {
    while (levels_.size() <= level) levels_.push_back(std::make_unique_for_overwrite<Level>());
    return *levels_[level];
  }

  Outcome OutcomeOf(const State& state, int margin) const {
    const int for_a_tie = state.Has(Variant::kStarterLosesTies) ? 2 * seat_ : 1;
    return {margin > 0 ? 2 : margin < 0 ? 0 : for_a_tie, margin};
  }

  Outcome SolveDraw(State& state, int level) {
    const Pile::Place first = state.pile.FirstOf(Stack::kMain);
    if (state.pile.Remaining() == 1) {
      Apply(state, Valued(Verb::kDraw, first));
      return Solve(state, level);
    }
    Outcome sum{};
    for (int index = 0; index < state.pile.Remaining(); ++index) {
      State& next = LevelAt(level + 1).state;
      next.CopyUsed(state);
      Apply(next, Valued(Verb::kDraw, first + index));
      const Outcome outcome = Solve(next, level + 1);
      sum = {sum.half_wins + outcome.half_wins, sum.margin + outcome.margin};
    }
    return sum;
  }

  Seat seat_;
  std::vector<std::unique_ptr<Level>> levels_;
};

}  // namespace

bool CanSolve(const State& state) {
  return state.rules->IsBaseOnly() && state.players == 2 && !state.over && state.pile.Remaining() <= kMaxTilesToSolve &&
         state.pile.Available() == state.pile.Remaining();
}

std::vector<ExactMove> SolveEndgame(const State& state) {
  Solver solver(state.player);
  const auto root = std::make_unique<State>(state);
  Advance(*root, solver.DecisionAt(0));
  std::vector<std::pair<Outcome, ExactMove>> found;
  const double orders = OrdersOf(state.pile.Remaining());
  const auto note = [&](Action placement, Action figure, Outcome outcome) {
    found.push_back({outcome, {placement, figure, outcome.half_wins / (2 * orders), outcome.margin / orders}});
  };
  if (solver.DecisionAt(0).ask != Ask::kPlacement) return {};
  solver.ForEachAnswer(*root, solver.DecisionAt(0), 1, [&](Action placement, State& placed) {
    Decision& action = solver.DecisionAt(1);
    Advance(placed, action, {Step::kFindCompleted});
    if (action.ask == Ask::kNothing) {
      note(placement, {}, solver.Solve(placed, 1));
      return;
    }
    solver.ForEachAnswer(placed, action, 2,
                         [&](Action figure, State& next) { note(placement, figure, solver.Solve(next, 2)); });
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
  Outcome best = {-1, 0};
  solver.ForEachAnswer(state, decision, 0, [&](Action action, State& next) {
    const Outcome outcome = solver.Solve(next, 0);
    if (outcome > best) std::tie(best, choice) = std::pair(outcome, action);
  });
  return choice;
}

}  // namespace carcsim
