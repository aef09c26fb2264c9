#include "engine/bots/search/search.h"

#include <algorithm>
#include <functional>

#include "engine/bots/search/endgame.h"
#include "engine/bots/search/leaf_net.h"
#include "engine/game/dealer.h"
#include "engine/game/turn.h"

namespace carcsim {
namespace {

using heuristic::kOne;
using heuristic::Rated;
using heuristic::Term;

// Moves that `heuristic` rates further than this below its best are not tried.
constexpr int kWidestGap = 5 * kOne;

// Beside placements and actions: the abbey or a tile of the hand, mage and witch, captures, flocks, the dragon,
// castles, wagons, crop circles and auctions. Each gets a part of the effort.
constexpr StepSet kSearchedSteps = {Step::kTakeTile, Step::kChooseTile, Step::kMage,       Step::kCapture,
                                    Step::kFlock,    Step::kDragon,     Step::kLateDragon, Step::kCastles,
                                    Step::kWagons,   Step::kCropChoice, Step::kAuction};
constexpr int kShareOfOtherChoices = 4;

constexpr size_t kManyMoves = 8;  // For the first rounds of a race.

// How many samples a move's first rating counts as. The look aheads that end in a learned value are the better ones.
constexpr int kPriorSamples = 6, kPriorSamplesWithNet = 2;

// Below this effort, the last of the exact tiles would take longer than all other moves together.
constexpr int kEffortForAllExactTiles = 2000;

// Each draw is uniform, but the samples go through the pile evenly instead of at random, to lessen the noise.
Pile::Place EvenDraw(const Pile& pile, uint64_t seed, int sample, int draw) {
  // The fractions of the square roots of the first primes.
  constexpr std::array<uint32_t, 8> kStrides = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                                0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
  const uint32_t share = MixInto(~seed, draw) + sample * kStrides[draw % kStrides.size()];
  int pick = (uint64_t{share} * pile.Unseen()) >> 32;
  for (const Stack stack : pile.OpenStacks()) {
    if (pick < pile.Size(stack)) return pile.FirstOf(stack) + pick;
    pick -= pile.Size(stack);
  }
  __builtin_unreachable();
}

// Best first. Equals keep their order, whatever the library.
template <typename Item, typename Key>
void SortDescending(std::vector<Item>& items, Key key) {
  for (auto next = items.begin(); next != items.end(); ++next) {
    const auto place = std::ranges::upper_bound(items.begin(), next, std::invoke(key, *next), std::greater(), key);
    std::rotate(place, next, next + 1);
  }
}

}  // namespace

Search::Search(heuristic::Heuristic& heuristic, const Ruleset& rules)
    : heuristic_(heuristic), uses_net_(rules.IsBaseOnly() && rules.config().points == PointValues()) {}

bool Search::Solves(const State& state) const {
  return CanSolve(state, kMaxTilesToSolve - (heuristic_.terms().Count(Term::kEffort) < kEffortForAllExactTiles));
}

void Search::GoBackTo(const State& state) {
  scratch_.CopyUsed(state);
  layout_.CatchUp(state);
  heuristic_.survey().GoBackTo(layout_);
}

bool Search::ReachAction() {
  for (;;) {
    Advance(scratch_, decision_, {Step::kFindCompleted});
    if (decision_.ask != Ask::kChoice || decision_.step > Step::kAction) return false;
    if (decision_.step == Step::kAction) return decision_.seat == scratch_.player;
    Apply(scratch_, heuristic_.Best(scratch_, decision_).option);
  }
}

void Search::AddMovesWith(const State& state, Rated placement, Bias* bias) {
  const int placement_bias = bias ? bias->OfPlacement(state, placement.option).own : 0;
  GoBackTo(state);
  Apply(scratch_, placement.option);
  if (!ReachAction()) {
    moves_.push_back({placement.option, std::nullopt, placement.value, placement_bias});
    return;
  }
  heuristic_.RateAll(scratch_, decision_, actions_);
  const size_t first = moves_.size();
  int best = INT_MIN;
  for (const auto& [action, value] : actions_) {
    const int action_bias = bias ? bias->OfOption(scratch_, action) : 0;
    moves_.push_back({placement.option, action, value + action_bias, placement_bias + action_bias});
    best = std::max(best, value + action_bias);
  }
  for (Move& move : std::span(moves_).subspan(first)) move.rating += placement.value - best;
}

void Search::FindMoves(const State& state, const Decision& decision, Bias* bias) {
  const size_t wanted = heuristic_.terms().Count(Term::kCandidates);
  heuristic_.RateAll(state, decision, placements_);
  std::erase_if(placements_, [&](const Rated& rated) { return rated.option.value >= state.Tile().distinct_rotations; });
  for (auto& [option, value] : placements_) {
    if (!bias || option.verb != Verb::kPlace) continue;
    value = heuristic_.ValueOfPlacement(option, bias->OfPlacement(state, option));
  }
  SortDescending(placements_, &Rated::value);
  moves_.clear();
  for (const Rated& placement : std::span(placements_).first(std::min(wanted, placements_.size()))) {
    if (placement.value >= placements_[0].value - kWidestGap) AddMovesWith(state, placement, bias);
  }
  KeepCandidates(state, decision.seat);
}

void Search::KeepBest(size_t count) {
  SortDescending(moves_, &Move::rating);
  // Moves with one rating are mostly the same move in effect, such as a tile put out of the way.
  const auto repeats = std::ranges::unique(moves_, {}, &Move::rating);
  moves_.erase(repeats.begin(), repeats.end());
  moves_.resize(std::min(moves_.size(), count));
  std::erase_if(moves_, [lowest = moves_[0].rating - kWidestGap](const Move& move) { return move.rating < lowest; });
}

void Search::KeepCandidates(const State& state, Seat seat) {
  const size_t wanted = heuristic_.terms().Count(Term::kCandidates);
  if (uses_net_ && wanted > 1) {
    SortDescending(moves_, &Move::rating);
    moves_.resize(std::min(moves_.size(), 2 * wanted));
    // A restriction, or a rule that is no matter of points, has its say first.
    std::erase_if(moves_,
                  [lowest = moves_[0].rating - 2 * kWidestGap](const Move& move) { return move.rating < lowest; });
    for (Move& move : moves_) move.rating = LookAhead(state, seat, move, 0, 0) + move.bias;
  }
  KeepBest(wanted);
}

int Search::ValueOfLeaf(Seat seat) {
  const int value = heuristic_.Evaluate(scratch_, seat);
  if (!uses_net_ || scratch_.over) return value;
  DescribeLeaf(heuristic_.survey(), leaf_);
  return value + leaf_net::Correction(leaf_net::Learned(), leaf_);
}

int Search::LookAhead(const State& state, Seat seat, const Move& move, int depth, int sample) {
  GoBackTo(state);
  hands::HideOthers(scratch_, seat);
  Apply(scratch_, move.option);
  // The choices before the action are the same as when it was found, so it is legal again.
  if (move.action && ReachAction()) Apply(scratch_, *move.action);
  Dealer dealer(MixInto(seed_, sample));
  for (int draws = 0, tiles = 0;;) {
    const bool is_deep_enough = tiles >= depth && !scratch_.pile.Empty();
    Advance(scratch_, decision_, is_deep_enough ? StepSet{Step::kEndTurn} : StepSet());
    if (decision_.ask == Ask::kNothing) return ValueOfLeaf(seat);
    tiles += decision_.ask == Ask::kTile ? decision_.tile_verb != Verb::kDeal : decision_.step == Step::kChooseTile;
    if (decision_.ask == Ask::kTile) {
      Apply(scratch_, Valued(decision_.tile_verb, EvenDraw(scratch_.pile, seed_, sample, draws++)));
    } else {
      Apply(scratch_, decision_.ask == Ask::kChance ? dealer.Answer(scratch_.pile, decision_)
                                                    : heuristic_.Best(scratch_, decision_).option);
    }
  }
}

Action Search::ChooseOption(const State& state, const Decision& decision, Random& random) {
  if (!kSearchedSteps.Has(decision.step)) return heuristic_.Best(state, decision).option;
  heuristic_.RateAll(state, decision, actions_);
  moves_.clear();
  for (const auto& [option, value] : actions_) moves_.push_back({option, std::nullopt, value});
  seed_ = random.Next();
  KeepCandidates(state, decision.seat);
  return Race(state, decision.seat, heuristic_.terms().Count(Term::kEffort) / kShareOfOtherChoices).option;
}

Action Search::Choose(const State& state, const Decision& decision, Random& random) {
  if (Solves(state)) return ChooseExactly(state, decision);
  if (decision.ask != Ask::kPlacement) {
    const bool is_planned = decision.step == Step::kAction && plan_ && plan_->option.site == state.part.site &&
                            plan_->action && decision.options.Contains(*plan_->action);
    return is_planned ? *std::exchange(plan_, std::nullopt)->action : ChooseOption(state, decision, random);
  }

  seed_ = random.Next();
  FindMoves(state, decision, nullptr);
  plan_ = Race(state, decision.seat, heuristic_.terms().Count(Term::kEffort));
  return plan_->option;
}

std::optional<Action> Search::Revise(const State& state, const Decision& decision, Action own, Bias& bias) {
  const std::optional<Action> action = Solves(state) ? std::nullopt : plan_->action;
  int own_bias = bias.OfPlacement(state, own).own;
  scratch_.CopyUsed(state);
  Apply(scratch_, own);
  if (action && ReachAction()) own_bias += bias.OfOption(scratch_, *action);
  FindMoves(state, decision, &bias);
  if (std::ranges::max(moves_, {}, &Move::bias).bias <= own_bias) return std::nullopt;
  plan_ = Race(state, decision.seat, heuristic_.terms().Count(Term::kEffort));
  if (plan_->option == own && (!action || plan_->action == action)) return std::nullopt;
  return plan_->option;
}

// Successive halving: each round has an equal part of the effort, and the worse half is then dropped.
Search::Move Search::Race(const State& state, Seat seat, int effort) {
  const int usual_depth = heuristic_.terms().Count(Term::kDepth), rounds = std::bit_width(moves_.size() - 1);
  for (Move& move : moves_) move.total = int64_t{uses_net_ ? kPriorSamplesWithNet : kPriorSamples} * move.rating;
  for (int sample = 0; moves_.size() > 1; moves_.resize((moves_.size() + 1) / 2)) {
    // A short look, which has less luck in it, sorts out many; the last two need a long one.
    const int depth = (usual_depth * (moves_.size() > kManyMoves ? 1 : moves_.size() > 2 ? 2 : 3) + 1) / 2;
    const int tiles = std::min(depth, state.pile.Remaining()) + 1;
    const int samples = std::max<int>(1, effort / (rounds * tiles * moves_.size()));
    for (const int end = sample + samples; sample < end; ++sample) {
      for (Move& move : moves_) move.total += LookAhead(state, seat, move, depth, sample) + move.bias;
    }
    SortDescending(moves_, &Move::total);
  }
  return moves_[0];
}

}  // namespace carcsim
