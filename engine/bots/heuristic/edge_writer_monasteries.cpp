// What monasteries add to the arrays.
#include "engine/base/kernel.h"
#include "engine/bots/heuristic/edge_writer.h"
#include "engine/bots/heuristic/trial.h"

namespace carcsim::heuristic {

CARCSIM_KERNEL void EdgeWriter::WriteMonks() {
  ForEachFeatureUnder(state_, state_.figures.On(FeatureKind::kMonastery), [&](const Feature& monastery) {
    const FeatureId id = board_.IdOf(monastery);
    if (!survey_.counts_cities() && monastery.open > 1 && monastery.figures.Of(judge_.me()).Empty()) return;
    const Cell centre = board_.SiteOf(static_cast<SegmentId>(id)).cell;
    FixedList<SiteId, 9> open;
#pragma GCC unroll 8
    for (const Cell offset : kAround) {
      const SiteId site = board_.SiteAt(centre + offset);
      open.PushIf(FitsNear(site) != 0, site);
    }
    for (const SiteId site : open) {
      WriteNarrowing(site, id);
      if (!Fits(site)) continue;
      const CellLane lane = LaneOf(site);
      int gain = survey_.GainByFilling(id, NeedsOfCell(site));
      if (monastery.open == 1) {
        lane(&CellBlock::follower_returns) |= monastery.figures.Of(judge_.me()).Any();
        Finishes finishes(state_, site);
        Feature finished = monastery;
        finished.open = 0;
        finishes.Add(id, finished);
        if (HasExpansions(state_))
          gain += ValueOfBonuses(judge_, finishes) + monastery.figures.Of(judge_.me()).Empty() * hand_.entry;
      }
      lane(&CellBlock::gain) += Rough(gain);
    }
  });
}

// The corners are taken to be usual cells, and the tile to show a field on every side.
CARCSIM_KERNEL void EdgeWriter::WriteMonasteries() {
  const Hand::Claimant& claimant = hand_.For(FeatureKind::kMonastery);
  const Difficulty corner = chances_.OfCell(FeatureKind::kMonastery, Beside(kNoNeeds, kNorth, 0));
  FeatureFacts monastery = type_.segments[type_.MonasteryIndex()].facts;
  std::array<Forecast, kAround.size() + 1> forecasts;  // By its open cells.
  for (size_t open = 0; open < forecasts.size(); ++open) {
    monastery.open = open;
    forecasts[open] = judge_.OfLine(monastery, 9 - open, {});
  }
  for (const SiteId site : arrays_.sites) {
    const Site& cell = board_[site];
    if (!survey_.counts_cities() && board_.frontier().Neighbours(cell.slot) == 1) continue;
    const std::array<Needs, 4> needs = layout_.BesideOf(site).needs;
    Difficulty difficulty;
    int open = 0;
#pragma GCC unroll 4
    for (int direction = 0; direction < 4; ++direction) {
      const auto side = static_cast<Side>(direction);
      const int side_is_open = cell.Neighbour(side) == kNoSite;
      const int corner_is_open =
          !board_[board_.SiteAt(cell.cell + kTowards[side] + kTowards[Turned(side, 1)])].HasTile();
      open += side_is_open + corner_is_open;
      difficulty += chances_.OfCell(FeatureKind::kMonastery, Beside(needs[side], Opposite(side), 0)) * side_is_open +
                    corner * corner_is_open;
    }
    Forecast forecast = forecasts[open];
    forecast.difficulty = difficulty;
    int value =
        judge_.ClaimedLine(forecast, 1, 0) - judge_.Deployment().Until(difficulty.Earliness()) - claimant.reserve;
    if (hand_.has_outlook) {
      const ActionOutlook& outlook = arrays_.outlooks[MarksOf(site).lane - kCellsInBlock];
      value = Endangered(value, outlook.danger) + outlook.bonus;
    }
    Raise(LaneOf(site)(&CellBlock::figure), Rough((open == 0 ? forecast.sure : value) - hand_.without_figure));
  }
}

}  // namespace carcsim::heuristic
