// Games that a test plays one decision at a time.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#include "engine/bots/bot.h"
#include "engine/game/dealer.h"
#include "engine/game/position.h"
#include "engine/play/match.h"
#include "engine/records/replay.h"

namespace carcsim {

inline RulesConfig RulesOf(int players, ExpansionSet sets, Preset preset = Preset::kClassic) {
  RulesConfig rules{.players = players, .expansions = sets | kBaseOnly};
  rules.UsePreset(preset);
  return rules;
}

inline Match MatchOf(const RulesConfig& rules, BotKind bot = BotKind::kRandom, uint64_t seed = 1) {
  return {.rules = rules, .bots = {{.name = std::string(Name(bot)), .kind = bot}}, .seed = seed};
}

class TestGame {
 public:
  TestGame(const RulesConfig& rules, uint64_t seed) : dealer_(DeckSeed(seed, 0)), random_(Scramble(seed)) {
    const auto fresh = std::make_shared<Position>(rules);
    SetUp(fresh->state, fresh->rules, fresh->rules.UsualLayout());
    start_ = fresh;
    Restart();
  }
  // From where a record stops.
  explicit TestGame(const std::string& record) : dealer_(DeckSeed(1, 0)) {
    const Replay replay = ReplayRecord(record);
    if (replay.failure) throw std::invalid_argument(replay.failure->cause);
    start_ = replay.position;
    Restart();
  }

  // Back to the start, with other luck.
  void Restart() { state_->CopyUsed(start_->state); }
  // Takes over the other game's luck, but not its state.
  void ShareLuck(const TestGame& other) {
    dealer_ = other.dealer_;
    random_ = other.random_;
  }

  // Runs on to the next decision, and says whether there is one.
  bool Ask(StepSet pauses = {}) {
    Advance(*state_, *decision_, pauses);
    return decision_->ask != Ask::kNothing;
  }
  Action AnyAnswer() {
    const bool players = decision_->ask >= Ask::kPlacement;
    return players ? ChooseAtRandom(*state_, *decision_, random_) : dealer_.Answer(state_->pile, *decision_);
  }
  void Answer(Action action) { Apply(*state_, action); }

  // Plays at random until `wanted` holds at a decision; false if the game ends first.
  template <typename Wanted>
  bool PlayUntil(Wanted wanted) {
    while (Ask()) {
      if (wanted()) return true;
      Answer(AnyAnswer());
    }
    return false;
  }

  State& state() { return *state_; }
  const Decision& decision() const { return *decision_; }

 private:
  std::shared_ptr<const Position> start_;
  std::unique_ptr<State> state_ = std::make_unique_for_overwrite<State>();
  std::unique_ptr<Decision> decision_ = std::make_unique_for_overwrite<Decision>();
  Dealer dealer_;
  Random random_;
};

}  // namespace carcsim
