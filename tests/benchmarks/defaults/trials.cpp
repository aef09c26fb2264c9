#include "tests/benchmarks/defaults/trials.h"

#include <algorithm>
#include <memory>

#include "engine/bots/heuristic/heuristic.h"
#include "engine/game/dealer.h"
#include "engine/game/turn.h"
#include "engine/records/recorded_position.h"
#include "tests/benchmarks/defaults/duel.h"

namespace carcsim {
namespace {

using heuristic::Heuristic;
using heuristic::kOne;
using heuristic::Rated;
using heuristic::Term;

constexpr int kOneDecisionIn = 3, kMaxOptionsTried = 4, kDecks = 2;

// The lead is a mix of two. The nearer has less luck in it, and the farther less of the bot's own beliefs.
struct Horizon {
  int tiles;
  double share;
};
constexpr std::array<Horizon, 2> kHorizons = {{{12, 0.65}, {36, 0.35}}};

class Trials {
 public:
  Trials(const RulesConfig& rules, std::span<const int> settings, std::span<const Term> weights, uint64_t seed)
      : start_(NewGame(rules)), random_(seed), regression_(weights.size() + 1) {
    const std::span<const SettingInfo> infos = heuristic::SettingsOfHeuristic();
    const BotSpec spec = BotWith(settings);
    bot_ = std::make_unique<Heuristic>(spec.settings, *start_->state.rules);
    for (const Term weight : weights) {
      const SettingInfo& info = infos[Index(weight)];
      const int value = settings[Index(weight)];
      const bool goes_up =
          value - info.step < info.lowest || (value + info.step <= info.highest && random_.Below(2) == 0);
      BotSpec changed = spec;
      changed.settings[std::string(info.name)] += goes_up ? info.step : -info.step;
      nudged_.push_back({std::make_unique<Heuristic>(changed.settings, *start_->state.rules), goes_up ? 1 : -1});
    }
    ahead_decision_.lists_own_actions = ahead_decision_.takes_first_segment = start_->state.AllSeats();
  }

  void PlayGame() {
    Dealer dealer(random_.Next());
    state_.CopyUsed(start_->state);
    for (Advance(state_, decision_); decision_.ask != Ask::kNothing; Advance(state_, decision_)) {
      if (decision_.ask >= Ask::kPlacement && random_.Below(kOneDecisionIn) == 0) Try(PickOptions());
      Apply(state_, Answer(state_, decision_, dealer));
    }
  }

  const Regression& regression() const { return regression_; }

 private:
  struct Nudged {
    std::unique_ptr<Heuristic> bot;
    int sign;
  };

  Action Answer(const State& state, const Decision& decision, Dealer& dealer) {
    if (decision.ask < Ask::kPlacement) return dealer.Answer(state.pile, decision);
    return bot_->Best(state, decision).option;
  }

  // The best, and some of the next that it might take with other weights.
  std::vector<Rated> PickOptions() {
    std::vector<Rated> all, picked;
    bot_->RateAll(state_, decision_, all);
    std::ranges::sort(all, std::greater(), &Rated::value);
    const int lowest = all[0].value - 3 * kOne - std::abs(all[0].value) / 4;
    for (const Rated& next : all) {
      if (picked.size() == kMaxOptionsTried || next.value < lowest) break;
      if (!picked.empty() && next.value == picked.back().value) continue;
      if (picked.size() < 2 || random_.Below(2) == 0) picked.push_back(next);
    }
    return picked;
  }

  double LeadAfter(Action option, uint64_t deck) {
    Dealer dealer(deck);
    ahead_.CopyUsed(state_);
    Apply(ahead_, option);
    double lead = 0;
    int tiles = 0;
    for (const auto& [horizon, share] : kHorizons) {
      for (;;) {
        const bool is_there = tiles >= horizon && !ahead_.pile.Empty();
        Advance(ahead_, ahead_decision_, is_there ? StepSet{Step::kEndTurn} : StepSet());
        if (ahead_decision_.ask == Ask::kNothing) break;
        tiles += ahead_decision_.ask == Ask::kTile;
        Apply(ahead_, Answer(ahead_, ahead_decision_, dealer));
      }
      lead += share * bot_->Evaluate(ahead_, decision_.seat);
    }
    return lead;
  }

  void Try(std::vector<Rated> options) {
    if (options.size() < 2) return;
    std::vector<std::vector<double>> rows;
    bot_->Rate(state_, decision_, options);
    rows.reserve(options.size());
    for (const Rated& rated : options) rows.push_back({static_cast<double>(rated.value)});
    bool depends_on_weights = false;
    for (const auto& [bot, sign] : nudged_) {
      bot->Rate(state_, decision_, options);
      for (size_t index = 0; index < rows.size(); ++index) {
        rows[index].push_back(sign * (options[index].value - rows[index][0]));
        depends_on_weights |= rows[index].back() != rows[0].back();
      }
    }
    if (!depends_on_weights) return;
    for (std::vector<double>& row : rows) row.push_back(0);
    for (int count = 0; count < kDecks; ++count) {
      const uint64_t deck = random_.Next();
      for (size_t index = 0; index < rows.size(); ++index)
        rows[index].back() += LeadAfter(options[index].option, deck) / kDecks;
    }
    for (size_t column = 0; column < rows[0].size(); ++column) {
      double mean = 0;
      for (const std::vector<double>& row : rows) mean += row[column] / rows.size();
      for (std::vector<double>& row : rows) row[column] = (row[column] - mean) / kOne;
    }
    for (const std::vector<double>& row : rows) {
      std::vector<Regression::Input> inputs;
      for (size_t column = 0; column + 1 < row.size(); ++column) {
        if (row[column] != 0) inputs.push_back({column, row[column]});
      }
      regression_.Add(inputs, row.back());
    }
  }

  SharedPosition start_;
  Random random_;
  Regression regression_;
  std::unique_ptr<Heuristic> bot_;
  std::vector<Nudged> nudged_;
  State state_, ahead_;
  Decision decision_, ahead_decision_;
};

}  // namespace

Regression TryOptions(const RulesConfig& rules, std::span<const int> settings, std::span<const Term> weights, int games,
                      uint64_t seed) {
  const auto trials = std::make_unique<Trials>(rules, settings, weights, seed);
  for (int game = 0; game < games; ++game) trials->PlayGame();
  return trials->regression();
}

}  // namespace carcsim
