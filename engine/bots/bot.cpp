#include "engine/bots/bot.h"

namespace carcsim {

struct Bot::Mind {};

Bot::Bot(const BotSpec& spec, const Ruleset& /*rules*/) : kind_(spec.kind) {}
Bot::Bot(Bot&&) noexcept = default;
Bot::~Bot() = default;

Action Bot::Think(const State& state, const Decision& decision, Random& random) {
  return ChooseAtRandom(state, decision, random);
}

std::vector<int> Bot::Values(const State& state, const Decision& decision) {
  return std::vector<int>(ListOptions(state, decision).size());
}

std::vector<Action> ListOptions(const State& state, const Decision& decision) {
  std::vector<Action> options;
  for (int index = 0; decision.ask == Ask::kPlacement && index < decision.placements.Count(); ++index) {
    options.push_back(decision.placements.Nth(state.board.frontier(), index));
  }
  options.insert(options.end(), decision.options.begin(), decision.options.end());
  return options;
}

}  // namespace carcsim
