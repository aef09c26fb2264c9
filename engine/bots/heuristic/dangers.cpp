#include "engine/bots/heuristic/dangers.h"

#include <ranges>

namespace carcsim::heuristic {
namespace {

// The share of the danger near towers that is left where they lack so many pieces.
constexpr int ByPiecesLacking(int danger, int pieces) { return pieces < 2 ? danger : (pieces == 2) * danger / 3; }

}  // namespace

bool Dangers::TowersCanRise() const {
  return std::ranges::any_of(state_.tower.pieces | std::views::take(state_.players), std::identity());
}

const Cells<plague::kCarriers>& Dangers::Carriers() {
  if (std::exchange(has_carriers_, true)) return carriers_;
  Cells<plague::kCarriers>::Appender list(carriers_);
  for (const int carrier : Bits(state_.plague.active)) list.PushIf(true, state_.plague.cells[carrier]);
  return carriers_;
}

int Dangers::On(const Site& site) {
  Cells<1> cell;
  cell.push_back(site.cell);
  Steps<1> steps;
  FindStepsToNearest(cell, Carriers(), steps.data());
  const int danger = FromDragonAndPlague(site, steps[0]), near_towers = NearTowers();
  if (near_towers == 0) return danger;
  FindPiecesToReach(state_, cell, steps.data());
  return std::min(danger + ByPiecesLacking(near_towers, steps[0]), kOne);
}

void Dangers::OnNewTile(const TileType& type, std::span<const Cell> cells, int32_t* dangers) {
  Steps<Frontier::kSlots> steps, pieces;
  FindStepsToNearest(cells, Carriers(), steps.data());
  FindPiecesToReach(state_, cells, pieces.data());
  const int near_towers = NearTowers(), on_base = type.Has(Mark::kTower) ? 0 : kFar;
  for (size_t index = 0; index < cells.size(); ++index) {
    const int danger = FromPlague(steps[index]) + FromDragon(cells[index]) +
                       ByPiecesLacking(near_towers, std::min(pieces[index], on_base));
    dangers[index] = std::min(danger, kOne);
  }
}

}  // namespace carcsim::heuristic
