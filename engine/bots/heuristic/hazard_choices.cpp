// Choices about what takes followers off the board: dragon, plague, tower and catapult.
#include <ranges>

#include "engine/bots/heuristic/choices.h"

namespace carcsim::heuristic {

const CellList& Choices::Carriers() {
  if (!std::exchange(has_carriers_, true)) {
    for (const int carrier : Bits(state_.plague.active)) carriers_.Add(board_[state_.plague.sites[carrier]].cell);
  }
  return carriers_;
}

void Choices::ListFollowers() {
  if (std::exchange(has_followers_, true)) return;
  const Figures& figures = state_.figures;
  const FigureSet exposed = (figures.on_board & kFollowers) - figures.On(FeatureKind::kCastle) -
                            figures.On(FeatureKind::kDistrict) - figures.On(FeatureKind::kCrown);
  own_followers_.AddUnder(state_, exposed.Of(me_));
  if (step_ != Step::kLiftFlea) rival_followers_.AddUnder(state_, exposed - FigureSet::OfSeat(me_));
}

// The chance that a follower there is soon lost.
int Choices::Danger(const Site& site) {
  int danger = 0;
  if (state_.plague.active != 0 && plague::IsOpenToFleas(site)) {
    danger += Scale(Nearness(Carriers().StepsFrom(site.cell)), terms_[Term::kPlagueDanger]);
  }
  if (const SiteId dragon = state_.princess_dragon.dragon; dragon != kNoSite) {
    danger += Scale(Nearness(board_[dragon].cell - site.cell), terms_[Term::kDragonDanger]);
  }
  return std::min(danger, kOne);
}

// Of bringing a danger to that cell: towards the others' followers, and away from its own.
int Choices::Lure(Cell cell, Term danger) {
  constexpr int kUsualStake = 4, kFarthest = 12;
  ListFollowers();
  const int own = own_followers_.StepsFrom(cell), rival = rival_followers_.StepsFrom(cell);
  const int rival_weight = -judge_.WeightOfRivals() / (state_.players - 1);
  const int nearness = Scale(Nearness(std::max(rival, 1)), rival_weight) - Nearness(std::max(own, 1));
  return Scale(kUsualStake * nearness, terms_[danger]) + std::min(own, kFarthest) - std::min(rival, kFarthest);
}

int Choices::OfDragonStep(Action option) {
  const Site& site = board_[option.site];
  const bool walks_on = state_.princess_dragon.left_behind.size() + 1 < princess_dragon::kWalkSteps;
  return (site.figure_count > 0 ? OfEffect(option) : 0) + Lure(site.cell, Term::kDragonDanger) * (walks_on ? 3 : 1);
}

int Choices::OfFlea(Action option) {
  const Site& site = board_[option.site];
  return (site.figure_count > 0 ? OfEffect(option) : 0) + Lure(site.cell, Term::kPlagueDanger);
}

int Choices::OfLiftingFlea(SiteId site) {
  ListFollowers();
  return -own_followers_.StepsFrom(board_[site].cell);
}

int Choices::OfFleeing(Figure follower) {
  const int danger = Danger(state_.SiteUnder(follower));
  return danger == 0 ? -1 : -Scale(survey_.ChangeByLosing(follower), danger) - 1;
}

int Choices::OfRefuge(SegmentId refuge) {
  const Site& site = board_.SiteOf(refuge);
  return std::min(Carriers().StepsFrom(site.cell), 15) - 16 * Danger(site);
}

int Choices::OfCapture(Figure follower) {
  const Seat owner = OwnerOf(follower);
  const int change = state_.FeatureUnder(follower).Complete() ? OfEffect({Verb::kCapture, follower})
                                                              : survey_.ChangeByLosing(follower);
  if (owner == me_) return change;
  if (state_.tower.prisoners[owner].Of(me_).Any()) return change + judge_.AbsenceOf(me_).Until(0);
  return change + Scale(judge_.Fading(Term::kPrisoner), kOne / 2 - judge_.WeightOf(owner));
}

// As tower::InRange, for many towers.
FigureSet Choices::InRange(Cell tower, int height) {
  if (!in_line_) {
    in_line_.emplace();
    const Figures& figures = state_.figures;
    for (const Figure follower : (figures.on_board & kFollowers) - figures.On(FeatureKind::kCastle) -
                                     figures.On(FeatureKind::kDistrict) - figures.On(FeatureKind::kCrown)) {
      const Cell cell = state_.SiteUnder(follower).cell;
      in_line_->columns[cell.x & InLine::kMask] |= FigureSet(follower);
      in_line_->rows[cell.y & InLine::kMask] |= FigureSet(follower);
    }
  }
  FigureSet reached;
  for (const Figure follower : in_line_->columns[tower.x & InLine::kMask] | in_line_->rows[tower.y & InLine::kMask]) {
    if (tower::Reaches(tower, height, state_.SiteUnder(follower).cell)) reached |= FigureSet(follower);
  }
  return reached;
}

// The next piece is likely to be another player's, and reaches one cell further.
int Choices::OfTowerPiece(int tower) {
  const auto [top, height] = state_.tower.towers[tower];
  const Cell cell = board_.SiteOf(top).cell;
  int best = 0, worst = 0;
  for (const Figure follower : InRange(cell, height + 2)) {
    if ((state_.SiteUnder(follower).cell - cell).Steps() <= height + 1) best = std::max(best, OfCapture(follower));
    if (OwnerOf(follower) == me_) worst = std::min(worst, survey_.ChangeByLosing(follower));
  }
  return best + worst / 4 - judge_.Fading(Term::kTowerPiece) - 1;
}

// A follower on top stops the tower from reaching its others.
int Choices::OfTowerTop(SegmentId top) {
  const Cell cell = board_.SiteOf(top).cell;
  const int reach = std::ranges::find(state_.tower.towers, top, &tower::Tower::top)->height + 1;
  const bool can_rise = std::ranges::any_of(state_.tower.pieces | std::views::take(state_.players), std::identity());
  if (!can_rise) return -1;
  int worst = 0;
  for (const Figure follower : InRange(cell, reach).Of(me_)) {
    worst = std::min(worst, survey_.ChangeByLosing(follower));
  }
  return -worst / 2 - 1;
}

int Choices::OfContest(catapult::Contest contest) {
  using catapult::Contest;
  const auto& skills = state_.rules->config().catapult;
  int value = 0;
  if (contest == Contest::kCatch) {
    for (const Seat seat : state_.AllSeats()) {
      const Seat catcher = state_.SeatAfter(seat);
      const int caught = skills[catcher].catches * kOne / catapult::kCertain;
      value +=
          catapult::kPrize * (Scale(judge_.WeightOf(catcher), caught) + Scale(judge_.WeightOf(seat), kOne - caught));
    }
    return value;
  }
  if (contest == Contest::kTarget) {
    int total = 0;
    for (const Seat seat : state_.AllSeats()) {
      const int accuracy = kOne / (skills[seat].scatter + 1);
      total += accuracy;
      value += catapult::kPrize * judge_.WeightOf(seat) * accuracy;
    }
    return value / total;
  }
  // It throws at the best target, and each of the others at its own best follower as often as at anyone else's.
  int best = 0, worst = 0;
  for (const Figure follower : state_.figures.on_board& kFollowers) {
    const int change = survey_.ChangeByLosing(follower);
    const int takeover = contest == Contest::kSeduction ? Scale(change, kOne + kOne * (state_.players - 1)) : change;
    if (OwnerOf(follower) == me_) worst = std::min(worst, change);
    if (OwnerOf(follower) != me_) best = std::max(best, takeover);
  }
  const int side = skills[me_].scatter + 1;
  if (contest == Contest::kSeduction) return (best + worst) / side;
  return (best + worst) * skills[me_].knock / catapult::kCertain / (side * side);
}

int Choices::OfAim(SiteId site) {
  const bool seduces = state_.catapult.contest == catapult::Contest::kSeduction;
  if (!std::exchange(has_followers_, true)) {
    for (const Figure follower : state_.figures.on_board& kFollowers) {
      if (seduces && OwnerOf(follower) == me_) continue;
      const FeatureId id = board_.FeatureIdOf(state_.figures.At(follower));
      const int value = survey_.ChangeByLosing(follower) + (seduces ? survey_.Of(id).appraisal.points : 0);
      targets_.push_back({state_.SiteUnder(follower).cell, value});
    }
  }
  // The best aim is at a follower.
  if (board_[site].figure_count == 0) return 0;
  const int scatter = state_.rules->config().catapult[me_].scatter;
  int value = 0;
  for (const auto& [cell, worth] : targets_) {
    const auto [dx, dy] = cell - board_[site].cell;
    value += worth * std::max(catapult::WaysToStray(scatter, dx), 0) * std::max(catapult::WaysToStray(scatter, dy), 0);
  }
  return value / ((scatter + 1) * (scatter + 1) * (scatter + 1) * (scatter + 1));
}

}  // namespace carcsim::heuristic
