#include "engine/bots/heuristic/choices.h"

#include "engine/bots/heuristic/trial.h"

namespace carcsim::heuristic {

Choices::Choices(Survey& survey, const Claims& claims, Step step, std::vector<Rated>* all)
    : survey_(survey),
      claims_(claims),
      judge_(survey.judge()),
      terms_(judge_.terms()),
      state_(judge_.state()),
      board_(state_.board),
      me_(judge_.me()),
      step_(step),
      all_(all),
      dangers_(judge_),
      pending_(state_, state_.part.site) {}

const Finishes& Choices::Pending() {
  if (!std::exchange(has_pending_, true)) pending_.AddPending(state_);
  return pending_;
}

int Choices::Of(const Effect& effect) {
  int value = judge_.Weigh(effect.points());
  for (const auto& [id, after] : effect.edits()) value += survey_.WorthAs(id, after) - survey_.Of(id).appraisal.worth;
  if (!HasExpansions(state_) || !effect.AffectsFinishes()) return value;
  const auto bonuses = [&](const Finishes& finishes) {
    return finishes.list.empty() ? 0 : ValueOfBonuses(judge_, finishes);
  };
  const auto completes = [](const Effect::Edit& edit) { return edit.after.Complete(); };
  if (Pending().list.empty() && std::ranges::none_of(effect.edits(), completes)) return value;
  if (!pending_value_) pending_value_ = bonuses(Pending());
  Finishes finishes(state_, state_.part.site);
  finishes.list.CopyUsed(Pending().list);
  effect.Amend(finishes);
  return value + bonuses(finishes) - *pending_value_;
}

void Choices::Rate(std::span<const Action> options) {
  if (!options.empty() && options.back().verb == Verb::kPass) {
    Rate(options.first(options.size() - 1));
    Add(options.back(), 0);
    return;
  }
  while (!options.empty()) {
    // Only the action's list comes back to a verb; mage and witch alternate, and are rated together.
    const Verb verb = options[0].verb;
    const bool is_all =
        (verb == options.back().verb && step_ != Step::kAction && step_ != Step::kPhantom) || verb == Verb::kMage;
    const auto other =
        is_all ? options.end() : std::ranges::find_if(options, [&](Action next) { return next.verb != verb; });
    RateAlike({options.begin(), other});
    options = {other, options.end()};
  }
}

bool Choices::CanSkip(ActionKind kind) {
  // Where barns dwarf all else, these hardly ever beat a good spot.
  constexpr EnumSet<ActionKind> kMinor = {ActionKind::kFairy, ActionKind::kTowerTop, ActionKind::kTowerPiece,
                                          ActionKind::kBuilding, ActionKind::kCrown};
  constexpr int kGoodSpot = 8 * kOne;
  if (kMinor.Has(kind) && !survey_.counts_cities() && CanSkip(kGoodSpot)) return true;
  switch (kind) {
    case ActionKind::kTowerTop:
      return tower::FreeTops(state_) == 0 || CanSkip(CeilingOfStands(FeatureKind::kTower, CeilingOfTowerTops()));
    case ActionKind::kCrown:
      return CanSkip(CeilingOfStands(FeatureKind::kCrown, wheel::kCrownPoints * judge_.Fading(Term::kCrown) * 3 / 4));
    case ActionKind::kTunnel: return state_.figures.On(FeatureKind::kRoad).Empty();
    default: return false;
  }
}

void Choices::RateActions(Decision& scratch, EnumSet<ActionKind> kinds) {
  survey_.Prepare();
  for (const ActionKind kind : kinds) {
    if (CanSkip(kind)) continue;
    scratch.options.clear();
    OfferActions(state_, scratch, kind);
    if (!scratch.options.empty()) RateAlike(scratch.options);
  }
}

void Choices::RateAlike(Options options) {
  // These are the most frequent, and seldom or never need the survey.
  switch (options[0].verb) {
    case Verb::kMarker:
      return AddEach(options, [&](Action option) { return OfMarker(static_cast<messages::Marker>(option.value)); });
    case Verb::kFlea: return RateLures(options, Term::kPlagueDanger, 1);
    case Verb::kDragon: {
      const bool walks_on = state_.princess_dragon.left_behind.size() + 1 < princess_dragon::kWalkSteps;
      return RateLures(options, Term::kDragonDanger, walks_on ? 3 : 1);
    }
    case Verb::kLiftFlea: return RateFleaLifts(options);
    case Verb::kFlee: return RateFugitives(options);
    case Verb::kFleeTo: return RateRefuges(options);
    case Verb::kSend: return RateSends(options);
    case Verb::kTunnel:
      if (state_.figures.On(FeatureKind::kRoad).Empty() && CanSkip(0)) return;
      break;
    default: break;
  }
  survey_.Prepare();
  switch (options[0].verb) {
    case Verb::kAbbey: return RateAbbeys(options);
    case Verb::kPortal: return RatePortals(options);
    case Verb::kFinalSend: return RateSends(options);
    case Verb::kMage:
    case Verb::kWitch: return RateEnchantments(options);
    case Verb::kBuilding: return RateBuildings(options);
    case Verb::kTower: return RateTowerPieces(options);
    case Verb::kFairy: return RateFairyMoves(options);
    case Verb::kAim: return RateAims(options);
    default: return AddEach(options, [&](Action option) { return Value(option); });
  }
}

int Choices::Value(Action option) {
  const auto [verb, figure, segment, site, value] = option;
  switch (verb) {
    case Verb::kDeploy:
    case Verb::kCropAdd:
    case Verb::kEnter:
    case Verb::kAcrobat:
    case Verb::kLand: return OfDeploying(figure, segment);
    case Verb::kWagon: return OfFollowerOn(figure, segment, judge_.CostOfFollower(me_));
    case Verb::kRecall: return OfRecall(option);
    case Verb::kFlock: return OfFlock(option);
    case Verb::kFly: return OfFlight(figure);
    case Verb::kCastle: return OfCastle(option);
    case Verb::kCount: return OfCount(segment);
    case Verb::kCrop: return OfCropCircle(static_cast<crop_circles::Choice>(value));
    case Verb::kPorxada: return OfPorxada(static_cast<la_porxada::Choice>(value));
    case Verb::kTarget: return OfBestSwap(figure, step_ == Step::kCatapult);
    case Verb::kSwap: return OfSwap(figure, state_.part.picked);
    case Verb::kForfeit: return OfEffect(option) - judge_.Deployment().Until(0) - claims_.Reserve(figure);
    case Verb::kBridge: return OfBridge(site, static_cast<Side>(value));
    case Verb::kGold: return OfIngot(option);
    case Verb::kTunnel: return OfTunnel(option);
    case Verb::kCapture: return OfCapture(figure);
    case Verb::kExchange: return claims_.Reserve(figure);
    case Verb::kRansom: return OfEffect(option) + judge_.CostOfFollower(me_).Until(0) + claims_.Reserve(figure);
    case Verb::kContest: return OfContest(static_cast<catapult::Contest>(value));
    case Verb::kTake: return OfMessage(option);
    case Verb::kRobber: return OfRobberOn(value);
    case Verb::kAuction:
    case Verb::kBid:
    case Verb::kBuy: return OfBargain(option);
    case Verb::kDiscard: return 0;
    default: return OfEffect(option);
  }
}

}  // namespace carcsim::heuristic
