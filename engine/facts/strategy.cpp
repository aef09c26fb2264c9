#include "engine/facts/strategy.h"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <utility>

#include "engine/bots/foresight/ways.h"
#include "engine/bots/search/search.h"
#include "engine/text/input_error.h"
#include "engine/text/names.h"

namespace carcsim {
namespace {

std::vector<ReadyRule> ReadyRules(const BotSpec& bot, const Vocabulary& vocabulary) {
  try {
    CheckRuleNames(bot.rules);
    std::vector<ReadyRule> rules;
    rules.reserve(bot.rules.size());
    for (const StrategyRule& rule : bot.rules) rules.emplace_back(rule, vocabulary);
    return rules;
  } catch (const InputError& error) {
    throw InputError(fmt::format("the bot {}: {}", Quote(bot.name), error.what()));
  }
}

bool AllHold(std::span<const FactTest> tests, const Situation& at) {
  return std::ranges::all_of(tests, [&](const FactTest& test) { return test.Holds(test.fact->of(at)); });
}

// Whether a tile in that hole would touch any feature with a figure on it.
bool TouchesFigures(const Board& board, const Site& hole, EnumSet<FeatureKind> kinds) {
  FigureSet figures;
  for (const Port port : Bits(hole.ports & (kinds.Has(FeatureKind::kField) ? PortSet{0xFFFF} : kMiddlePorts)))
    figures |= board.FeatureOf(hole.Across(port)).figures;
  return figures.Any() || (kinds.Has(FeatureKind::kMonastery) && !hole.monasteries.Empty());
}

// Whether a follower of another player than `seat` waits for an empty cell beside that hole.
bool RivalWaitsBeside(const Board& board, const Site& hole, Seat seat) {
  return std::ranges::any_of(kSides, [&](Side side) {
    return hole.Neighbour(side) == kNoSite &&
           RivalWaitsAt(board, board[board.SiteAt(hole.cell + kTowards[side])], seat);
  });
}

}  // namespace

void CheckStrategy(const BotSpec& bot, const Ruleset& rules) { ReadyRules(bot, Vocabulary(&rules)); }

Strategy::Strategy(const BotSpec& bot, const Ruleset& rules)
    : kind_(bot.kind),
      vocabulary_(&rules),
      fitting_(rules),
      rules_(ReadyRules(bot, vocabulary_)),
      listed_(std::make_unique_for_overwrite<Decision>()),
      contenders_(std::make_unique_for_overwrite<Decision>()),
      rules_at_hole_(kMaxSites),
      counts_(rules_.size()) {
  for (size_t rule = 0; rule < rules_.size(); ++rule) {
    const ReadyRule& ready = rules_[rule];
    for (const MoveKind move : ready.moves) by_move_[Index(move)] |= RuleSet{1} << rule;
    for (int kind = 0; kind < kFeatureKinds; ++kind)
      by_kind_[kind] |= RuleSet{ready.kinds.Empty() || ready.kinds.Has(static_cast<FeatureKind>(kind))} << rule;
    needing_follower_ |= RuleSet{ready.needs_follower} << rule;
    needing_rival_ |= RuleSet{ready.most_rival_fitting != INT_MAX} << rule;
  }
}

int Strategy::BiasOf(RuleSet rules) const {
  int bias = 0;
  for (const int rule : Bits(rules)) bias += rules_[rule].bias;
  return bias;
}

PlacementBias Strategy::BiasOf(const Fit& fit, RuleSet among) const {
  PlacementBias bias{BiasOf(fit.own & among)};
  if ((fit.of_any_claim & among) == 0) return bias;
  std::ranges::transform(fit.claims, bias.claims.begin(), [&](RuleSet claim) { return BiasOf(claim & among); });
  return bias;
}

int Strategy::BestBiasOf(const Fit& fit, RuleSet among) const {
  if (fit.of_any_claim == 0) return BiasOf(fit.own & among);
  const PlacementBias bias = BiasOf(fit, among);
  return bias.own + std::max(0, std::ranges::max(bias.claims));
}

PlacementBias Strategy::OfPlacement(const State& state, Action placement) {
  const Fit fit = FitOfPlacement(state, placement);
  applied_ |= fit.own;
  return BiasOf(fit);
}

int Strategy::OfOption(const State& state, Action option) {
  const RuleSet rules = FitOf(state, option).own;
  of_planned_ |= rules;
  return BiasOf(rules);
}

int Strategy::MostAddedTo(const State& state, Action placement) {
  if ((live_ & by_move_[Index(MoveKind::kDeploy)]) == 0 && PlacingRulesAt(state, placement.site) == 0) return 0;
  const Fit fit = FitOfPlacement(state, placement);
  applied_ |= fit.own;
  return BestBiasOf(fit);
}

int Strategy::Ceiling(const State& state, int enough) {
  int ceiling = 0;
  for (const MoveKind move : {MoveKind::kPlace, MoveKind::kDeploy}) {
    for (const int rule : Bits(live_ & by_move_[Index(move)])) ceiling += std::max(0, rules_[rule].bias);
  }
  if (ceiling - enough < kPreferBias / 2 || ceiling < kPreferBias / 2) return ceiling;
  // A preference mostly fits no placement, and that is found quickest in their own order.
  int most = enough;
  ForEachWay(state, *placements_, [&](Slot slot, bool /*needs_bridge*/, Rotation rotation) {
    if (most - enough >= kPreferBias / 2) return;
    most = std::max(most, MostAddedTo(state, AtSite(Verb::kPlace, state.board.frontier().site[slot], rotation)));
  });
  return most - enough >= kPreferBias / 2 ? ceiling : most;
}

void Strategy::FindLiveRules(const State& state) {
  const Situation at(state, fitting_, seat_);
  if (at.turn != turn_) EndMove();
  turn_ = at.turn;
  if ((needing_follower_ | needing_rival_) != 0) is_hole_known_.reset();
  live_ = 0;
  for (size_t rule = 0; rule < rules_.size(); ++rule) live_ |= RuleSet{AllHold(rules_[rule].of_position, at)} << rule;
}

Strategy::RuleSet Strategy::PlacingRulesAt(const State& state, SiteId hole) {
  RuleSet rules = live_ & by_move_[Index(MoveKind::kPlace)];
  if ((rules & (needing_follower_ | needing_rival_)) == 0) return rules;
  if (is_hole_known_[Index(hole)]) return rules & rules_at_hole_[Index(hole)];
  const Site& site = state.board[hole];
  for (const int rule : Bits(rules & needing_follower_))
    rules ^= RuleSet{!TouchesFigures(state.board, site, rules_[rule].kinds)} << rule;
  if ((rules & needing_rival_) != 0 && !RivalWaitsBeside(state.board, site, seat_)) {
    for (const int rule : Bits(rules & needing_rival_))
      rules ^= RuleSet{rules_[rule].most_rival_fitting < TilesUnplayed(state)} << rule;
  }
  is_hole_known_[Index(hole)] = true;
  return rules_at_hole_[Index(hole)] = rules;
}

Strategy::RuleSet Strategy::RulesFitting(const State& state, Action option) {
  RuleSet rules = live_ & by_move_[Index(KindOfMove(state, option))];
  if (rules != 0 && option.segment != kNoSegment) rules &= by_kind_[Index(state.board.FeatureOf(option.segment).kind)];
  if (rules == 0) return 0;
  Situation at(state, fitting_, seat_);
  const OptionInView view(at, option);
  for (const int rule : Bits(rules)) {
    const ReadyRule& ready = rules_[rule];
    const bool suits_feature = ready.of_feature.empty() || (at.feature != nullptr && AllHold(ready.of_feature, at));
    rules ^= RuleSet{!suits_feature || !AllHold(ready.of_move, at)} << rule;
  }
  return rules;
}

Strategy::Fit Strategy::FitOfPlacement(const State& state, Action placement) {
  const RuleSet claiming = live_ & by_move_[Index(MoveKind::kDeploy)], placing = PlacingRulesAt(state, placement.site);
  Fit fit;
  if ((placing | claiming) == 0) return fit;
  Situation at(state, fitting_, seat_);
  const OptionInView view(at, placement);
  RuleSet of_features = 0;
  for (const int rule : Bits(placing)) {
    const ReadyRule& ready = rules_[rule];
    (ready.of_feature.empty() ? fit.own : of_features) |= RuleSet{AllHold(ready.of_move, at)} << rule;
  }
  if ((of_features | claiming) != 0) FitFeatures(at, of_features, claiming, fit);
  return fit;
}

Strategy::Fit Strategy::FitOf(const State& state, Action option) {
  if (KindOfMove(state, option) == MoveKind::kPlace) return FitOfPlacement(state, option);
  return {.own = RulesFitting(state, option)};
}

void Strategy::FitFeatures(Situation& at, RuleSet placing, RuleSet claiming, Fit& fit) const {
  const FigureSet supply = at.state.FollowersInSupply(seat_);
  if (supply.Empty()) claiming = 0;
  EnumSet<FeatureKind> kinds;
  for (const int rule : Bits(placing | claiming))
    kinds = kinds | (rules_[rule].kinds.Empty() ? EnumSet<FeatureKind>::FromBits(~0U) : rules_[rule].kinds);
  if (kinds.Empty()) return;
  at.move = MoveKind::kDeploy;
  ForEachFeatureTouched(at, kinds, [&](int segment) {
    for (const int rule : Bits(placing & ~fit.own)) fit.own |= RuleSet{AllHold(rules_[rule].of_feature, at)} << rule;
    const FigureSet able = supply & at.state.kinds.AllowedOn(*at.feature);
    if (claiming == 0 || segment < 0 || at.feature->Occupied() || able.Empty()) return;
    at.action = {Verb::kDeploy, able.First()};
    for (const int rule : Bits(claiming)) {
      fit.claims[segment] |= RuleSet{AllHold(rules_[rule].of_feature, at) && AllHold(rules_[rule].of_move, at)} << rule;
    }
    fit.of_any_claim |= fit.claims[segment];
  });
}

template <typename Worth>
void Strategy::NoteChange(const State& state, Action own, Action chosen, Worth worth) {
  const Fit own_fit = FitOf(state, own), chosen_fit = FitOf(state, chosen);
  const RuleSet involved = own_fit.All() | chosen_fit.All();
  RuleSet causes = 0;
  if (!std::has_single_bit(involved)) {
    const auto lead = [&](RuleSet rules) { return worth(chosen, chosen_fit, rules) - worth(own, own_fit, rules); };
    const int without = lead(0);
    for (const int rule : Bits(involved)) causes |= RuleSet{lead(RuleSet{1} << rule) > without} << rule;
  }
  changed_ |= causes != 0 ? causes : involved;
}

Action Strategy::RevisePlacement(Bot& bot, const State& state, const Decision& decision, Action own, Random& random) {
  const auto by_bias = [&](Action, const Fit& fit, RuleSet rules) { return BestBiasOf(fit, rules); };
  placements_ = &decision.placements;
  if (Search* const search = bot.search_part()) {
    of_planned_ = 0;
    const std::optional<Action> revised = search->Revise(state, decision, own, *this);
    if (!revised) return own;
    NoteChange(state, own, *revised, by_bias);
    // A rule on passing or on other moves shows in no placement, but only in the action that is planned with it.
    if (changed_ == 0) changed_ = of_planned_;
    return *revised;
  }
  // Most tiles cannot be part of the feature that a rule is about, and then no placement needs a look.
  const TileType& tile = state.Tile();
  EnumSet<FeatureKind> kinds = {FeatureKind::kField};
  kinds.Set(FeatureKind::kCity, tile.city_count > 0);
  kinds.Set(FeatureKind::kRoad, tile.RoadCount() > 0 || decision.placements.bridged_count > 0);
  kinds.Set(FeatureKind::kMonastery, tile.Has(Mark::kMonastery));
  for (const int rule : Bits(live_)) {
    const ReadyRule& ready = rules_[rule];
    const bool places = (by_move_[Index(MoveKind::kPlace)] >> rule) & 1;
    const bool has_kind =
        ready.kinds.Empty() || ready.kinds.HasAny(kinds) || (places && ready.kinds.Has(FeatureKind::kMonastery));
    if (!has_kind || (!places && state.FollowersInSupply(seat_).Empty())) live_ ^= RuleSet{1} << rule;
  }
  if ((live_ & RulesAbout(MoveKind::kPlace)) == 0) return own;
  heuristic::Heuristic* const heuristic = bot.heuristic_part();
  if (heuristic == nullptr) {
    if (const int own_added = MostAddedTo(state, own); Ceiling(state, own_added) <= own_added) return own;
    return ReviseFromList(bot, state, decision, own, random);
  }
  const Action chosen = heuristic->Revise(own, *this);
  if (chosen == own) return own;
  NoteChange(state, own, chosen, [&](Action option, const Fit& fit, RuleSet rules) {
    return heuristic->ValueOfPlacement(option, BiasOf(fit, rules));
  });
  return chosen;
}

const Decision& Strategy::ListActions(const State& state, const Decision& decision) {
  listed_->options.clear();
  for (const ActionKind kind : KindsOfAction(state)) OfferActions(state, *listed_, kind);
  listed_->Add({});
  listed_->Require(decision.seat);
  listed_->step = decision.step;
  return *listed_;
}

const Decision& Strategy::Contenders(const Decision& decision, std::span<const Action> options, Action own,
                                     int own_bias) {
  Decision& few = *contenders_;
  std::tie(few.ask, few.step, few.seat) = std::tie(decision.ask, decision.step, decision.seat);
  few.placements.plain_count = few.placements.bridged_count = 0;
  few.options.clear();
  for (size_t index = 0; index < options.size(); ++index) {
    if (biases_[index] <= own_bias && options[index] != own) continue;
    biases_[few.options.size()] = biases_[index];
    few.Add(options[index]);
  }
  biases_.resize(few.options.size());
  return few;
}

Action Strategy::ReviseFromList(Bot& bot, const State& state, const Decision& decision, Action own, Random& random) {
  std::vector<Action> placements;
  if (decision.ask == Ask::kPlacement) placements = ListOptions(state, decision);
  std::span<const Action> options = placements.empty() ? std::span<const Action>(decision.options) : placements;
  if (options.size() < 2) return own;
  const auto added_to = [&](Action option) {
    if (KindOfMove(state, option) == MoveKind::kPlace) return MostAddedTo(state, option);
    const RuleSet rules = RulesFitting(state, option);
    applied_ |= rules;
    return BiasOf(rules);
  };
  biases_.resize(options.size());
  std::ranges::transform(options, biases_.begin(), added_to);
  // `search` has weighed the points already, when it planned this action together with the placement.
  const bool is_planned =
      kind_ == BotKind::kSearch && decision.step == Step::kAction && !bot.search_part()->Solves(state);
  const int own_bias = added_to(own);
  if (std::ranges::max(biases_) <= own_bias + (is_planned ? kPreferBias / 2 : 0)) return own;

  // The long lists. Only an option that the rules favour more can overtake the bot's own.
  const bool is_long =
      decision.step == Step::kPlace || decision.step == Step::kAction || decision.step == Step::kPhantom;
  const Decision& weighed = is_long ? Contenders(decision, options, own, own_bias) : decision;
  if (is_long) options = weighed.options;
  if (kind_ != BotKind::kRandom) {
    std::ranges::transform(biases_, bot.Values(state, weighed), biases_.begin(), std::plus());
  }
  const int best = std::ranges::max(biases_);
  const size_t own_index = std::ranges::find(options, own) - options.begin();
  if (own_index < options.size() && biases_[own_index] == best) return own;
  auto chosen = std::ranges::find(biases_, best);
  for (int skip = random.Below(std::ranges::count(biases_, best)); skip > 0; --skip)
    chosen = std::find(chosen + 1, biases_.end(), best);
  const Action action = options[chosen - biases_.begin()];
  NoteChange(state, own, action, [&](Action, const Fit& fit, RuleSet rules) { return BestBiasOf(fit, rules); });
  return action;
}

Action Strategy::Choose(Bot& bot, const State& state, const Decision& decision, Random& random) {
  const Action own = bot.Choose(state, decision, random);
  // Only the steps that offer a figure mix moves of several kinds. In the others, declining is another move.
  RuleSet possible = by_move_[Index(MoveKind::kOther)];
  if (decision.ask == Ask::kPlacement) {
    possible = ~RuleSet{0};
  } else if (decision.step == Step::kAction || decision.step == Step::kPhantom) {
    possible |= by_move_[Index(MoveKind::kDeploy)] | by_move_[Index(MoveKind::kPass)];
  } else {
    possible |= RulesAbout(KindOfMove(state, decision.options[0]));
  }
  if (possible == 0) return own;
  seat_ = decision.seat;
  FindLiveRules(state);
  if ((live_ & possible) == 0) return own;
  if (decision.ask == Ask::kPlacement) {
    return own.verb == Verb::kPlace ? RevisePlacement(bot, state, decision, own, random) : own;
  }
  return ReviseFromList(bot, state, decision.ask == Ask::kAction ? ListActions(state, decision) : decision, own,
                        random);
}

void Strategy::EndMove() {
  for (const int rule : Bits(std::exchange(applied_, 0) | changed_)) ++counts_[rule].applied;
  for (const int rule : Bits(std::exchange(changed_, 0))) ++counts_[rule].changed;
}

std::vector<Strategy::Counts> Strategy::TakeCounts() {
  EndMove();
  return std::exchange(counts_, std::vector<Counts>(rules_.size()));
}

}  // namespace carcsim
