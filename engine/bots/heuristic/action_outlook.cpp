#include "engine/bots/heuristic/action_outlook.h"

#include "engine/bots/heuristic/places.h"
#include "engine/expansions/monasteries.h"

namespace carcsim::heuristic {
namespace {

// Its first piece reaches the followers beside it, and the next, which may be anyone's, one cell further.
void AddTowerBase(Survey& survey, std::span<const Cell> cells, ActionOutlook* outlooks) {
  const Judge& judge = survey.judge();
  const State& state = judge.state();
  const bool may_build = state.tower.pieces[judge.me()] > 0;
  const int threat = Dangers(judge).NearTowers();
  for (const Figure follower : Exposed(state)) {
    const bool is_own = OwnerOf(follower) == judge.me();
    const int change = survey.ChangeByLosing(follower);
    const int capture = change + (is_own ? 0 : ValueOfPrisoner(judge, follower)) - judge.Fading(Term::kTowerPiece);
    const int risk = Scale(is_own ? std::min(change, 0) : std::max(change, 0) / 2, threat);
    const Cell home = state.SiteUnder(follower).cell;
    for (size_t index = 0; index < cells.size(); ++index) {
      if (!tower::Reaches(cells[index], 2, home)) continue;
      const bool is_beside = tower::Reaches(cells[index], 1, home);
      if (is_beside && may_build) outlooks[index].action = std::max(outlooks[index].action, capture);
      outlooks[index].gain += is_beside ? risk : risk / 2;
    }
  }
}

// About what ValueOfSpot will add. A watchtower's bonus is left out, as foreseeing it gains nothing.
int BonusOnTile(const Judge& judge, const TileType& type, FigureSet figures, Cell cell) {
  const State& state = judge.state();
  const SiteId tent = state.big_top.tent;
  int bonus = type.Has(Mark::kHill) ? judge.Fading(Term::kHill) : 0;
  if (type.Has(Mark::kCircus) || (tent != kNoSite && InBlock(state.board[tent].cell, cell))) {
    bonus += big_top::MeanAnimal(state, judge.terms()[Term::kCircus]);
  }
  if ((figures & state.All(FigureKind::kRingmaster)).Any()) {
    const int points = big_top::RingmasterBonus(state.board, cell) +
                       big_top::kRingmasterPoints * type.marks.HasAny({Mark::kCircus, Mark::kAcrobats});
    bonus += std::max(kOne * points - judge.Fading(Term::kRingmaster), 0);
  }
  return bonus;
}

int OfNewPrior(const Judge& judge, Cell cell) {
  int points = 1;
  for (const Side side : kSides) points += monasteries::TilesInLine(judge.state().board, cell, side);
  return kOne * points + judge.Fading(Term::kPriorGrowth) - judge.Deployment().Until(0);
}

}  // namespace

void FindOutlooks(Survey& survey, const TileType& type, FigureSet figures, std::span<const Cell> cells,
                  ActionOutlook* outlooks) {
  const Judge& judge = survey.judge();
  std::fill_n(outlooks, cells.size(), ActionOutlook());
  if (type.Has(Mark::kTower)) AddTowerBase(survey, cells, outlooks);
  if ((figures & kFollowers).Empty()) return;
  Steps<Frontier::kSlots> dangers;
  Dangers(judge).OnNewTile(type, cells, dangers.data());
  const bool has_bonuses = SpotsMatter(judge.state());
  for (size_t index = 0; index < cells.size(); ++index) {
    ActionOutlook& outlook = outlooks[index];
    outlook.danger = dangers[index];
    if (has_bonuses) outlook.bonus = BonusOnTile(judge, type, figures, cells[index]);
    if (type.Has(Mark::kPrior)) outlook.action = std::max(outlook.action, OfNewPrior(judge, cells[index]));
  }
}

int ValueOfPrisoner(const Judge& judge, Figure follower) {
  const Seat owner = OwnerOf(follower);
  if (judge.state().tower.prisoners[owner].Of(judge.me()).Any()) return judge.CostOfFollower(judge.me()).Until(0);
  return Scale(judge.Fading(Term::kPrisoner), kOne / 2 - judge.WeightOf(owner));
}

int ValueOfPrincess(const Judge& judge, const Feature& city, const Forecast& forecast, int field_stake, int worth) {
  int best = 0;
  for (const Figure knight : city.Followers()) {
    Feature without = city;
    without.figures -= FigureSet(knight);
    best = std::max(best, judge.AppraiseLine(without, judge.OwnershipOf(without), forecast, field_stake).worth - worth);
  }
  return best;
}

}  // namespace carcsim::heuristic
