// Choices about what takes followers off the board: dragon, plague and catapult.
#include "engine/bots/heuristic/choices.h"

namespace carcsim::heuristic {

// For moving the dragon or a flea to a tile: onto or towards the others' followers, and away from its own.
void Choices::RateLures(Options options, Term danger, int times) {
  constexpr int kUsualStake = 4, kFarthest = 12, kMaxTargets = 4 * plague::kCarriers;
  Cells<kMaxTargets> targets;
  for (const Action option : options) targets.push_back(board_[option.site].cell);
  const auto find_steps = [&](FigureSet followers, Steps<kMaxTargets>& steps) {
    Cells<kFigureNumbers> cells;
    AddCellsUnder(state_, followers, cells);
    FindStepsToNearest(targets, cells, steps.data());
  };
  Steps<kMaxTargets> to_own, to_rival;
  find_steps(Exposed(state_).Of(me_), to_own);
  find_steps(Exposed(state_) - FigureSet::OfSeat(me_), to_rival);
  const int rival_weight = -judge_.WeightOfUsualRival();
  for (size_t index = 0; index < options.size(); ++index) {
    const int own = to_own[index], rival = to_rival[index];
    const int nearness = Scale(Nearness(std::max(rival, 1)), rival_weight) - Nearness(std::max(own, 1));
    int value = Scale(kUsualStake * nearness, terms_[danger]) + std::min(own, kFarthest) - std::min(rival, kFarthest);
    value *= times;
    if (board_[options[index].site].figure_count > 0) {
      survey_.Prepare();
      value += OfEffect(options[index]);
    }
    Add(options[index], value);
  }
}

// The flea nearest to its own followers.
void Choices::RateFleaLifts(Options options) {
  Cells<plague::kFleas> fleas;
  for (const Action option : options) fleas.push_back(state_.plague.cells[option.value]);
  Cells<kFigureNumbers> own;
  AddCellsUnder(state_, Exposed(state_).Of(me_), own);
  Steps<plague::kFleas> steps;
  FindStepsToNearest(fleas, own, steps.data());
  for (size_t index = 0; index < options.size(); ++index) Add(options[index], -steps[index]);
}

void Choices::RateFugitives(Options options) {
  Cells<kFigureNumbers> cells;
  for (const Action option : options) cells.push_back(board_.SiteOf(option.segment).cell);
  Steps<kFigureNumbers> steps;
  FindStepsToNearest(cells, dangers_.Carriers(), steps.data());
  for (size_t index = 0; index < options.size(); ++index) {
    const int danger = dangers_.FromDragonAndPlague(board_.SiteOf(options[index].segment), steps[index]);
    if (danger != 0) survey_.Prepare();
    Add(options[index], danger == 0 ? -1 : -Scale(survey_.ChangeByLosing(options[index].figure), danger) - 1);
  }
}

void Choices::RateRefuges(Options options) {
  Cells<kMaxSegments> cells;
  for (const Action option : options) cells.push_back(board_.SiteOf(option.segment).cell);
  Steps<kMaxSegments> steps;
  FindStepsToNearest(cells, dangers_.Carriers(), steps.data());
  for (size_t index = 0; index < options.size(); ++index) {
    Add(options[index], std::min(steps[index], 15) -
                            16 * dangers_.FromDragonAndPlague(board_.SiteOf(options[index].segment), steps[index]));
  }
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

void Choices::RateAims(Options options) {
  struct Target {
    Cell cell;
    int value;
  };
  FixedList<Target, kFigureNumbers> targets;
  const bool seduces = state_.catapult.contest == catapult::Contest::kSeduction;
  for (const Figure follower : state_.figures.on_board& kFollowers) {
    if (seduces && OwnerOf(follower) == me_) continue;
    const FeatureId id = board_.FeatureIdOf(state_.figures.At(follower));
    const int value = survey_.ChangeByLosing(follower) + (seduces ? survey_.Of(id).appraisal.points : 0);
    targets.push_back({state_.SiteUnder(follower).cell, value});
  }
  const int scatter = state_.rules->config().catapult[me_].scatter;
  AddEach(options, [&](Action option) {
    // The best aim is at a follower.
    if (board_[option.site].figure_count == 0) return 0;
    int value = 0;
    for (const auto& [cell, worth] : targets) {
      const auto [dx, dy] = cell - board_[option.site].cell;
      value +=
          worth * std::max(catapult::WaysToStray(scatter, dx), 0) * std::max(catapult::WaysToStray(scatter, dy), 0);
    }
    return value / ((scatter + 1) * (scatter + 1) * (scatter + 1) * (scatter + 1));
  });
}

}  // namespace carcsim::heuristic
