// A bot's strategy rules in play. The bot chooses as it would without them, and they then revise that choice.
#pragma once

#include <array>
#include <bitset>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "engine/bots/bot.h"
#include "engine/bots/foresight/bias.h"
#include "engine/facts/option_facts.h"
#include "engine/facts/strategy_rule.h"

namespace carcsim {

// Throws InputError, which names the bot and the rule, unless all its rules make sense in that game.
void CheckStrategy(const BotSpec& bot, const Ruleset& rules);

class Strategy : private Bias {
 public:
  Strategy(const BotSpec& bot, const Ruleset& rules);  // Throws InputError.

  Action Choose(Bot& bot, const State& state, const Decision& decision, Random& random);

  // Whether a rule can fit a decision that places no tile and deploys no figure.
  bool IsAboutOtherMoves() const { return by_move_[Index(MoveKind::kOther)] != 0; }

  // In how many moves a rule fitted an option that the bot weighed, and in how many it favoured the option chosen over
  // the bot's own. All the decisions that go with one tile are one move.
  struct Counts {
    int applied = 0, changed = 0;
  };
  // For each rule, since the last call. Call it after each game.
  std::vector<Counts> TakeCounts();

 private:
  using RuleSet = uint32_t;  // By their place in the bot's list.

  // The rules that fit an option; for a placement, also those that would fit a follower on each of its segments.
  struct Fit {
    RuleSet All() const { return own | of_any_claim; }

    RuleSet own = 0, of_any_claim = 0;
    std::array<RuleSet, std::tuple_size_v<ClaimBias>> claims{};
  };

  PlacementBias OfPlacement(const State& state, Action placement) override;
  int OfOption(const State& state, Action option) override;
  int MostAddedTo(const State& state, Action placement) override;
  int Ceiling(const State& state, int enough) override;

  // Those on figures bear on placements too.
  RuleSet RulesAbout(MoveKind move) const {
    return by_move_[Index(move)] | (move == MoveKind::kPlace ? by_move_[Index(MoveKind::kDeploy)] : 0);
  }
  void FindLiveRules(const State& state);
  // Of the live rules on placements, those that the followers round that hole leave possible.
  RuleSet PlacingRulesAt(const State& state, SiteId hole);
  RuleSet RulesFitting(const State& state, Action option);  // For an option that is no placement.
  Fit FitOfPlacement(const State& state, Action placement);
  Fit FitOf(const State& state, Action option);
  void FitFeatures(Situation& at, RuleSet placing, RuleSet claiming, Fit& fit) const;
  int BiasOf(RuleSet rules) const;
  PlacementBias BiasOf(const Fit& fit, RuleSet among = ~RuleSet{0}) const;
  int BestBiasOf(const Fit& fit, RuleSet among = ~RuleSet{0}) const;

  Action RevisePlacement(Bot& bot, const State& state, const Decision& decision, Action own, Random& random);
  Action ReviseFromList(Bot& bot, const State& state, const Decision& decision, Action own, Random& random);
  const Decision& ListActions(const State& state, const Decision& decision);
  // Of `options`, those with a bias above `own_bias`, and `own`. Takes the others out of `biases_`.
  const Decision& Contenders(const Decision& decision, std::span<const Action> options, Action own, int own_bias);
  // Counts the rules that widen the lead of `chosen` over `own`. worth(option, fit, rules) is a value under only those.
  template <typename Worth>
  void NoteChange(const State& state, Action own, Action chosen, Worth worth);
  void EndMove();

  BotKind kind_;
  Vocabulary vocabulary_;
  FittingTiles fitting_;
  std::vector<ReadyRule> rules_;
  std::array<RuleSet, Index(MoveKind::kOther) + 1> by_move_{};
  std::array<RuleSet, kFeatureKinds> by_kind_{};  // Those that can fit a move on such a feature.
  RuleSet needing_follower_ = 0, needing_rival_ = 0;
  std::unique_ptr<Decision> listed_, contenders_;

  // Of the decision at hand.
  Seat seat_ = 0;
  const Placements* placements_ = nullptr;
  RuleSet live_ = 0;        // Those whose conditions on the position hold.
  RuleSet of_planned_ = 0;  // Those that fit an action that `search` has weighed.
  std::vector<int> biases_;
  std::bitset<kMaxSites> is_hole_known_;
  std::vector<RuleSet> rules_at_hole_;  // By SiteId, where it is known.

  int turn_ = 0;
  RuleSet applied_ = 0, changed_ = 0;  // In that turn.
  std::vector<Counts> counts_;
};

}  // namespace carcsim
