#include "engine/bots/heuristic/choices.h"

#include "engine/bots/heuristic/placing.h"

namespace carcsim::heuristic {

Choices::Choices(Survey& survey, const Claims& claims, Step step)
    : survey_(survey),
      claims_(claims),
      judge_(survey.judge()),
      terms_(judge_.terms()),
      state_(judge_.state()),
      board_(state_.board),
      me_(judge_.me()),
      step_(step) {}

const Finishes& Choices::Pending() {
  if (!pending_) {
    pending_.emplace(state_, state_.part.site).AddPending(state_);
    pending_value_ = pending_->list.empty() ? 0 : ValueOfBonuses(judge_, *pending_);
  }
  return *pending_;
}

int Choices::Of(const Effect& effect) {
  int value = judge_.Weigh(effect.points());
  for (const auto& [id, after] : effect.edits()) value += survey_.WorthAs(id, after) - survey_.Of(id).appraisal.worth;
  if (!HasBonuses(state_) || !effect.AffectsFinishes()) return value;
  Finishes finishes = Pending();
  effect.Amend(finishes);
  return finishes.list.empty() ? value - pending_value_ : value + ValueOfBonuses(judge_, finishes) - pending_value_;
}

int Choices::Value(Action option) {
  const auto [verb, figure, segment, site, value] = option;
  switch (verb) {
    case Verb::kAbbey:
      return ValueOfLaying(survey_, claims_, option) -
             (state_.last_round ? 0 : judge_.Fading(Term::kAbbey) + terms_[Term::kExtraTile]);
    case Verb::kDeploy:
    case Verb::kPortal:
    case Verb::kCropAdd:
    case Verb::kEnter:
    case Verb::kLand: return OfDeploying(figure, segment);
    case Verb::kWagon: return OfFollowerOn(figure, segment, judge_.AbsenceOf(me_));
    case Verb::kSend:
    case Verb::kFinalSend: {
      const Feature& target = board_.FeatureOf(segment);
      return target.Complete() || claims_.Allows(target.kind) ? OfEffect(option) : kForbidden;
    }
    case Verb::kFly: return OfFlight(figure);
    case Verb::kFairy: return OfFairy(figure);
    case Verb::kCastle: return OfCastle(option);
    case Verb::kCount: return OfCount(segment);
    case Verb::kCrop: return OfCropCircle(static_cast<crop_circles::Choice>(value));
    case Verb::kPorxada: return OfPorxada(static_cast<la_porxada::Choice>(value));
    case Verb::kTarget: return OfBestSwap(figure, step_ == Step::kCatapult);
    case Verb::kSwap: return OfSwap(figure, state_.part.picked);
    case Verb::kForfeit: return OfEffect(option) - judge_.Deployment().Until(0) - claims_.Reserve(figure);
    case Verb::kBridge: return OfBridge(site, static_cast<Side>(value));
    case Verb::kGold: return OfIngot(option);
    case Verb::kMage:
    case Verb::kWitch: return OfEnchanting(option);
    case Verb::kTunnel: return OfTunnel(option);
    case Verb::kBuilding: {
      const int size = little_buildings::WorthOf(state_, static_cast<little_buildings::Building>(value));
      return OfEffect(option) - size * judge_.Fading(Term::kBuilding);
    }
    case Verb::kDragon: return OfDragonStep(option);
    case Verb::kFlea: return OfFlea(option);
    case Verb::kLiftFlea: return OfLiftingFlea(site);
    case Verb::kFlee: return OfFleeing(figure);
    case Verb::kFleeTo: return OfRefuge(segment);
    case Verb::kTower: return OfTowerPiece(value);
    case Verb::kCapture: return OfCapture(figure);
    case Verb::kExchange: return claims_.Reserve(figure);
    case Verb::kRansom: return OfEffect(option) + judge_.AbsenceOf(me_).Until(0) + claims_.Reserve(figure);
    case Verb::kContest: return OfContest(static_cast<catapult::Contest>(value));
    case Verb::kAim: return OfAim(site);
    case Verb::kMarker: return OfMarker(static_cast<messages::Marker>(value));
    case Verb::kTake: return OfMessage(option);
    case Verb::kRobber: return OfRobberOn(value);
    case Verb::kAuction:
    case Verb::kBid:
    case Verb::kBuy: return OfBargain(option);
    case Verb::kPass:
    case Verb::kDiscard: return 0;
    default: return OfEffect(option);
  }
}

}  // namespace carcsim::heuristic
