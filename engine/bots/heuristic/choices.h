// The value of each option of one decision, other than a placement. Declining is worth 0.
#pragma once

#include <bitset>
#include <optional>
#include <vector>

#include "engine/bots/foresight/effect.h"
#include "engine/bots/heuristic/claims.h"
#include "engine/bots/heuristic/dangers.h"
#include "engine/game/deployment.h"

namespace carcsim::heuristic {

class Choices {
 public:
  // The survey has begun. With `all`, every option is valued and added to it. Without, those that cannot beat the best
  // so far are skipped.
  Choices(Survey& survey, const Claims& claims, Step step, std::vector<Rated>* all = nullptr);

  // Makes declining the best so far.
  void AllowPass() { best_.value = 0; }
  void Rate(std::span<const Action> options);
  // Lists the action's options of those kinds in `scratch`, kind by kind, and rates them.
  void RateActions(Decision& scratch, EnumSet<ActionKind> kinds);
  // The first of the best.
  Rated best() const { return best_; }

 private:
  using Options = std::span<const Action>;  // All with one verb.

  // choices.cpp
  [[gnu::always_inline]] void Add(Action option, int value) {
    if (value > best_.value) best_ = {option, value};
    if (all_ != nullptr) [[unlikely]]
      Keep({option, value});
  }
  [[gnu::noinline]] void Keep(Rated rated) { all_->push_back(rated); }
  template <typename Value>
  void AddEach(Options options, Value value) {
    for (const Action option : options) Add(option, value(option));
  }
  // Whether options worth at most so much can be left out.
  bool CanSkip(int ceiling) const { return all_ == nullptr && ceiling <= best_.value; }
  bool CanSkip(ActionKind kind);
  void RateAlike(Options options);
  int Value(Action option);
  // The change in the features, points and bonuses that an option makes at once.
  int Of(const Effect& effect);
  int OfEffect(Action option) { return Of(Effect(state_, me_, option)); }
  const Finishes& Pending();

  // figure_choices.cpp
  int OfDeploying(Figure figure, SegmentId segment);
  int OfFollowerHere(Figure follower, SegmentId segment, FollowerCost cost);
  int OfFollowerOn(Figure follower, SegmentId segment, FollowerCost cost);
  int CostOfSendingOn(Figure follower, SegmentId segment) const;
  int OfClaiming(Figure follower, SegmentId segment, FollowerCost cost);
  int OfStanding(Figure follower, SegmentId segment);
  FollowerCost CostOfDeploying();
  int CeilingOfStands(FeatureKind kind, int extra);
  void FindContested(std::bitset<kMaxSegments>& segments) const;
  void RatePortals(Options options);
  void RateSends(Options options);
  int OfFlight(Figure follower);
  int OfFairyBeside(Figure follower);
  int OfFairyWaiting(int earliness) const;
  void RateFairyMoves(Options options);
  int OfCastle(Action option);
  int OfCount(SegmentId district) const;
  int OfCropCircle(crop_circles::Choice choice);
  int OfBestSwap(Figure other, bool from_supply);
  int OfSwap(Figure own, Figure other);
  int OfPorxada(la_porxada::Choice choice);

  // board_choices.cpp
  void RateAbbeys(Options options);
  int CeilingOfAbbey(SiteId hole) const;
  int OfBridge(SiteId site, Side end);
  int OfIngot(Action option);
  void RateEnchantments(Options options);
  int OfTunnel(Action option);
  void RateBuildings(Options options);

  // hazard_choices.cpp: dragon, plague and catapult.
  void RateLures(Options options, Term danger, int times);
  void RateFleaLifts(Options options);
  void RateFugitives(Options options);
  void RateRefuges(Options options);
  int OfContest(catapult::Contest contest);
  void RateAims(Options options);

  // tower_choices.cpp
  FigureSet NearTowers();
  int OfCapture(Figure follower);
  void RateTowerPieces(Options options);
  int OfTowerTop(SegmentId top);
  int CeilingOfTowerTops();

  // abbot_choices.cpp
  int OfRecall(Action option);

  // sheep_choices.cpp
  int OfShepherd(SegmentId field) const;
  int OfFlock(Action option) const;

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
  std::vector<Rated>* const all_;
  Dangers dangers_;
  Rated best_ = {{}, INT_MIN};

  // Each is worked out for the first option that needs it.
  bool has_pending_ = false;
  Finishes pending_;
  std::optional<int> pending_value_;
  std::optional<FollowerCost> cost_of_deploying_;
  std::optional<FigureSet> near_towers_;
  FixedList<int, kMaxPlayers> lot_uses_;
  struct LastClaim {
    SegmentId segment = kNoSegment;
    Forecast forecast;
    std::optional<int> danger;
    FixedList<NextCell, 5> next_cells;
    int strength, contests;  // Of the last follower tried there.
  } last_claim_;
};

}  // namespace carcsim::heuristic
