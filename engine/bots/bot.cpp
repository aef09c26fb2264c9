#include "engine/bots/bot.h"

#include "engine/bots/greedy/greedy.h"
#include "engine/bots/greedy/played_out.h"
#include "engine/bots/heuristic/heuristic.h"
#include "engine/bots/search/search.h"

namespace carcsim {

Bot::Bot(const BotSpec& spec, const Ruleset& rules) : kind_(spec.kind) {
  if (kind_ == BotKind::kRandom) scratch_ = std::make_unique_for_overwrite<Decision>();
  if (kind_ == BotKind::kGreedy && PlayedOut::IsNeeded(rules))
    played_out_ = std::make_unique_for_overwrite<PlayedOut>();
  if (kind_ == BotKind::kRandom || kind_ == BotKind::kGreedy) return;
  heuristic_ = std::make_unique<heuristic::Heuristic>(spec.settings, rules);
  if (kind_ == BotKind::kSearch) search_ = std::make_unique<Search>(*heuristic_, rules);
}
Bot::Bot(Bot&&) noexcept = default;
Bot::~Bot() = default;

void Bot::BeginGame() {
  if (heuristic_) heuristic_->Forget();
  if (search_) search_->Forget();
}

bool Bot::PlaysOut(const State& state, const Decision& decision) const {
  return played_out_ && PlayedOut::Judges(state, decision);
}

Action Bot::Think(const State& state, const Decision& decision, Random& random) {
  if (decision.ask == Ask::kChoice && decision.options.size() == 1) return decision.options[0];
  if (PlaysOut(state, decision)) return played_out_->Choose(state, decision, random);
  if (kind_ == BotKind::kGreedy) return ChooseGreedily(state, decision, random);
  return search_ ? search_->Choose(state, decision, random) : heuristic_->Best(state, decision).option;
}

std::vector<int> Bot::Values(const State& state, const Decision& decision) {
  std::vector<int> values;
  if (kind_ == BotKind::kGreedy) {
    for (const Action option : ListOptions(state, decision)) {
      const int lead = PlaysOut(state, decision) ? played_out_->Lead(state, decision.seat, option)
                                                 : GreedyLead(state, decision.seat, option);
      values.push_back(heuristic::kOne * lead);
    }
    return values;
  }
  std::vector<heuristic::Rated> rated;
  heuristic_->RateAll(state, decision, rated);
  for (const auto& [option, value] : rated) values.push_back(value);
  return values;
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
