#include "tests/benchmarks/leaf/self_play.h"

#include <algorithm>

#include "engine/game/dealer.h"
#include "engine/game/turn.h"
#include "engine/records/recorded_position.h"

namespace carcsim {
namespace {

constexpr int kOneDecisionIn = 14, kMaxExplored = 6, kWidestGap = 5 * heuristic::kOne;

std::shared_ptr<const State> StartOf(const RulesConfig& rules) {
  const SharedPosition start = NewGame(rules);
  return {start, &start->state};
}

}  // namespace

SelfPlay::SelfPlay(const RulesConfig& rules, uint64_t seed)
    : start_(StartOf(rules)), bot_({}, *start_->rules), random_(seed) {}

Action SelfPlay::Explore() {
  std::vector<heuristic::Rated> rated;
  bot_.RateAll(state_, decision_, rated);
  std::ranges::sort(rated, std::greater(), &heuristic::Rated::value);
  rated.erase(std::ranges::unique(rated, {}, &heuristic::Rated::value).begin(), rated.end());
  std::erase_if(rated, [lowest = rated[0].value - kWidestGap](const auto& move) { return move.value < lowest; });
  return rated[random_.Below(std::min<int>(rated.size(), kMaxExplored))].option;
}

PlayedGame SelfPlay::Play() {
  PlayedGame game;
  Dealer dealer(random_.Next());
  state_.CopyUsed(*start_);
  const Seat seat = random_.Below(state_.players);
  const auto value = [&] { return static_cast<float>(bot_.Evaluate(state_, seat)) / heuristic::kOne; };
  for (bool was_explored = false; !state_.over;) {
    Advance(state_, decision_, {Step::kEndTurn});
    if (decision_.ask == Ask::kNothing && !state_.over) {
      if (!state_.pile.Empty()) {
        const float points = value();
        DescribeLeaf(bot_.survey(), inputs_);
        game.leaves.push_back(
            {{inputs_.items.begin(), inputs_.items.end()}, inputs_.whole, points, std::exchange(was_explored, false)});
      }
      Advance(state_, decision_);
    }
    if (decision_.ask == Ask::kNothing) continue;
    const bool explores =
        decision_.ask >= Ask::kPlacement && !state_.pile.Empty() && random_.Below(kOneDecisionIn) == 0;
    was_explored |= explores;
    Apply(state_, decision_.ask < Ask::kPlacement ? dealer.Answer(state_.pile, decision_)
                  : explores                      ? Explore()
                                                  : bot_.Best(state_, decision_).option);
  }
  game.result = value();
  return game;
}

}  // namespace carcsim
