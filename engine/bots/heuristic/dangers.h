// The chance that a follower is soon lost to the dragon, the plague or a tower, by where it stands.
#pragma once

#include "engine/bots/heuristic/distances.h"
#include "engine/bots/heuristic/judge.h"

namespace carcsim::heuristic {

// What is left of a claim's value in such danger.
constexpr int Endangered(int value, int danger) { return value <= 0 ? value : Scale(value, kOne - danger); }

// The followers that a dragon, flea or tower can reach.
inline FigureSet Exposed(const State& state) {
  const Figures& figures = state.figures;
  return (figures.on_board & kFollowers) - figures.On(FeatureKind::kCastle) - figures.On(FeatureKind::kDistrict) -
         figures.On(FeatureKind::kCrown);
}

// For one decision.
class Dangers {
 public:
  explicit Dangers(const Judge& judge) : judge_(judge), terms_(judge.terms()), state_(judge.state()) {}

  bool TowersCanRise() const;
  // The cells of the active fleas and outbreaks.
  const Cells<plague::kCarriers>& Carriers();

  int FromDragon(Cell cell) const {
    const SiteId dragon = state_.princess_dragon.dragon;
    return dragon == kNoSite ? 0 : Scale(Nearness(state_.board[dragon].cell - cell), terms_[Term::kDragonDanger]);
  }
  int FromDragonAndPlague(const Site& site, int steps_to_plague) const {
    return std::min(plague::IsOpenToFleas(site) * FromPlague(steps_to_plague) + FromDragon(site.cell), kOne);
  }
  int On(const Site& site);
  // For a tile on each of these empty cells, which are in a list of Cells.
  void OnNewTile(const TileType& type, std::span<const Cell> cells, int32_t* dangers);
  // Where one more piece would reach.
  int NearTowers() const { return TowersCanRise() ? terms_[Term::kTowerDanger] : 0; }

 private:
  int FromPlague(int steps) const { return Scale(Nearness(steps), terms_[Term::kPlagueDanger]); }

  const Judge& judge_;
  const Terms& terms_;
  const State& state_;
  bool has_carriers_ = false;
  Cells<plague::kCarriers> carriers_;
};

}  // namespace carcsim::heuristic
