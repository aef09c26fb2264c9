// Choices about towers and their prisoners.
#include "engine/bots/heuristic/action_outlook.h"
#include "engine/bots/heuristic/choices.h"

namespace carcsim::heuristic {

// The rivals' followers that one more piece could capture, and its own that two more could.
FigureSet Choices::NearTowers() {
  if (near_towers_) return *near_towers_;
  Cells<kFigureNumbers> cells;
  std::array<Figure, kFigureNumbers> followers;
  int count = 0;
  Exposed(state_).ForEach([&](Figure follower) {
    followers[count] = follower;
    cells[count++] = state_.SiteUnder(follower).cell;
  });
  cells.resize(count);
  Steps<kFigureNumbers> pieces;
  FindPiecesToReach(state_, cells, pieces.data());
  FigureSet near;
  for (int index = 0; index < count; ++index) {
    if (pieces[index] <= 2 && pieces[index] <= 1 + (OwnerOf(followers[index]) == me_))
      near |= FigureSet(followers[index]);
  }
  return *(near_towers_ = near);
}

int Choices::OfCapture(Figure follower) {
  const int change = state_.FeatureUnder(follower).Complete() ? OfEffect({Verb::kCapture, follower})
                                                              : survey_.ChangeByLosing(follower);
  return OwnerOf(follower) == me_ ? change : change + ValueOfPrisoner(judge_, follower);
}

// The next piece is likely to be another player's, and reaches one cell further.
void Choices::RateTowerPieces(Options options) {
  struct Target {
    Cell cell;
    int capture, loss;
  };
  FixedList<Target, kFigureNumbers> targets;
  const int cost = judge_.Fading(Term::kTowerPiece) + 1;
  int ceiling = 0;
  for (const Figure follower : NearTowers()) {
    const int capture = OfCapture(follower);
    const int loss = OwnerOf(follower) == me_ ? survey_.ChangeByLosing(follower) : 0;
    targets.push_back({state_.SiteUnder(follower).cell, capture, loss});
    ceiling = std::max(ceiling, capture);
  }
  if (CanSkip(ceiling - cost)) return;
  AddEach(options, [&](Action option) {
    const Cell tower = state_.tower.cells[option.value];
    const int height = state_.tower.towers[option.value].height;
    int best = 0, worst = 0;
    for (const auto& [cell, capture, loss] : targets) {
      if (tower::Reaches(tower, height + 1, cell)) best = std::max(best, capture);
      if (tower::Reaches(tower, height + 2, cell)) worst = std::min(worst, loss);
    }
    return best + worst / 4 - cost;
  });
}

int Choices::CeilingOfTowerTops() {
  int worst = 0;
  for (const Figure follower : dangers_.TowersCanRise() ? NearTowers().Of(me_) : FigureSet()) {
    worst = std::min(worst, survey_.ChangeByLosing(follower));
  }
  return -worst / 2;
}

// A follower on top stops the tower from reaching its others.
int Choices::OfTowerTop(SegmentId top) {
  if (!dangers_.TowersCanRise()) return -1;
  const Cell cell = board_.SiteOf(top).cell;
  const int reach = std::ranges::find(state_.tower.towers, top, &tower::Tower::top)->height + 1;
  int worst = 0;
  for (const Figure follower : NearTowers().Of(me_)) {
    if (tower::Reaches(cell, reach, state_.SiteUnder(follower).cell))
      worst = std::min(worst, survey_.ChangeByLosing(follower));
  }
  return -worst / 2 - 1;
}

}  // namespace carcsim::heuristic
