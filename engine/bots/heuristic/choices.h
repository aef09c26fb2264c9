// The value of each option of one decision, other than a placement. Declining is worth 0.
#pragma once

#include <optional>

#include "engine/bots/foresight/effect.h"
#include "engine/bots/heuristic/cell_list.h"
#include "engine/bots/heuristic/claims.h"

namespace carcsim::heuristic {

class Choices {
 public:
  Choices(Survey& survey, const Claims& claims, Step step);

  int Value(Action option);

 private:
  // choices.cpp: the change in the features, points and bonuses that an option makes at once.
  int Of(const Effect& effect);
  int OfEffect(Action option) { return Of(Effect(state_, me_, option)); }
  const Finishes& Pending();

  // figure_choices.cpp
  int OfDeploying(Figure figure, SegmentId segment);
  int OfFollowerOn(Figure follower, SegmentId segment, Absence absence);
  int OfClaiming(Figure follower, SegmentId segment, Absence absence);
  int OfStanding(Figure follower, SegmentId segment);
  int OfFlight(Figure follower);
  int OfFairy(Figure host);
  int OfCastle(Action option);
  int OfCount(SegmentId district) const;
  int OfCropCircle(crop_circles::Choice choice);
  int OfBestSwap(Figure other, bool from_supply);
  int OfSwap(Figure own, Figure other);
  int OfPorxada(la_porxada::Choice choice);

  // board_choices.cpp
  int OfBridge(SiteId site, Side end);
  int OfIngot(Action option);
  int OfEnchanting(Action option);
  int OfTunnel(Action option);

  // hazard_choices.cpp: dragon, plague, tower and catapult.
  int Danger(const Site& site);
  int Lure(Cell cell, Term danger);
  int OfDragonStep(Action option);
  int OfFlea(Action option);
  int OfLiftingFlea(SiteId site);
  int OfFleeing(Figure follower);
  int OfRefuge(SegmentId refuge);
  int OfCapture(Figure follower);
  FigureSet InRange(Cell tower, int height);
  int OfTowerPiece(int tower);
  int OfTowerTop(SegmentId top);
  int OfContest(catapult::Contest contest);
  int OfAim(SiteId site);
  const CellList& Carriers();
  void ListFollowers();

  // point_choices.cpp: markers, robbers and bazaars.
  int OfMarker(messages::Marker marker) const;
  int OfMessage(Action option);
  int OfRobberOn(int space);
  int OfBargain(Action option);
  int UseOfTile(TileKind tile);
  int AdvantageOfLot(int lot);

  Survey& survey_;
  const Claims& claims_;
  const Judge& judge_;
  const Terms& terms_;
  const State& state_;
  const Board& board_;
  const Seat me_;
  const Step step_;

  // Each is worked out for the first option that needs it.
  std::optional<Finishes> pending_;
  int pending_value_ = 0;
  bool has_carriers_ = false, has_followers_ = false;
  CellList carriers_, own_followers_, rival_followers_;
  std::array<std::optional<int>, 2> lifting_mage_and_witch_;
  std::optional<int> fairy_now_;
  struct InLine {  // Followers by their coordinates, modulo the size.
    static constexpr int kMask = 15;
    std::array<FigureSet, kMask + 1> rows, columns;
    InLine() {}
  };
  std::optional<InLine> in_line_;
  FixedList<int, kMaxPlayers> lot_uses_;
  struct Target {
    Cell cell;
    int value;
  };
  FixedList<Target, kFigureNumbers> targets_;
  struct LastClaim {
    SegmentId segment = kNoSegment;
    Forecast forecast;
    int danger;
    FixedList<Verge, 5> outskirts;
  } last_claim_;
};

}  // namespace carcsim::heuristic
