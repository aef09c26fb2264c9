// DRAGON-1 to DRAGON-8: dragon, fairy, princess and portal.
#pragma once

#include "engine/game/fwd.h"

namespace carcsim::princess_dragon {

inline constexpr int kWalkSteps = 6;
inline constexpr int kFairyBonus = 3;

struct Pieces {
  SiteId dragon, fairy;  // kNoSite while off the board.
  Figure fairy_beside = kNoFigure;
  FixedList<SiteId, kWalkSteps> left_behind;  // In the present walk.
};

void Erupt(State& state);
bool IsBarred(const State& state, SiteId site);
// What the dragon would eat there.
FigureSet Prey(const State& state, SiteId site);
void OfferSteps(State& state, Decision& decision);
void Walk(State& state, Action action);

// The followers of P that the fairy may be moved to.
FigureSet FairyHosts(const State& state);
void OfferFairy(const State& state, Decision& decision);
inline bool ShowsPrincess(const TileType& tile) {
  const auto city_marks =
      tile.segments[0].marks | tile.segments[1].marks | tile.segments[2].marks | tile.segments[3].marks;
  return city_marks.Has(SegmentMark::kPrincess);
}
void OfferPrincess(const State& state, Decision& decision);
void OfferPortal(const State& state, Decision& decision, FigureSet followers);
void MoveFairy(State& state, Figure follower);
void SendKnightHome(State& state, Figure knight);

void PayFairyPoint(State& state);
void PayFairyBonus(State& state);
void ScoreAtEnd(const State& state, FinalScores& scores);

}  // namespace carcsim::princess_dragon
