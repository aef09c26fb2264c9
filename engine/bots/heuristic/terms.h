// The settings of `heuristic` and `search`. To add a term: name it here, describe it in terms.cpp, and use it.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/bots/heuristic/setting.h"
#include "engine/game/ruleset.h"

namespace carcsim::heuristic {

// clang-format off
enum class Term : uint8_t {
  kDrawShare, kHorizon, kCityExtension, kRoadExtension, kExtensionTime, kMonasteryFit, kCityRisk, kRoadRisk,
  kMonasteryRisk, kCornerRisk, kBayRisk, kHoleRisk, kBlockRisk, kCrowding, kPatience, kUnownedRisk, kRivalRisk,
  kCityPoints, kRoadPoints, kMonasteryPoints, kCityGrowth, kCitySpread, kRoadGrowth, kMonasteryGrowth, kGrowthFade,
  kCityExposure, kCityPresence, kFreeCity, kFreeRoad, kFreeReturn, kCityJoin, kRoadJoin, kFieldJoin, kJoinShelter,
  kJoinSprawl, kSecondKnight, kRivalJoin, kClaimApproach, kNewApproach, kLostApproach, kLostFear, kSnug, kFieldPoints, kFieldProspects,
  kFieldGrowth, kFieldReach, kFieldExposure, kFieldPresence, kFieldFade, kHand, kHandRatio, kHandFade, kHandSpacing,
  kHandWait, kTrapped, kTrappedFade, kDoubleTrap, kFarmer, kRivalHand, kRivalry, kCrowdRivalry, kLeaderFocus, kGamble,
  kLateDrawShare, kLateRoadRisk, kLateCityPoints, kLateMonasteryPoints, kLateFieldPoints, kLateFieldJoin,
  kLateRivalJoin, kLateClaimApproach, kLateTrapped, kOtherAction, kExtraTile, kBigFollower, kMayor, kWagon, kPhantom,
  kBuilder, kPig, kBarn, kGoods, kTitles, kGold, kAbbey, kBridge, kCastle, kBid, kTowerPiece, kPrisoner, kTowerDanger,
  kFairy, kDragonDanger, kPlagueDanger, kCrown, kDistrict, kEntry, kBuilding, kTunnel, kMessage, kPrivilege, kTeacher,
  kAbbot, kRecall, kShepherd, kFlock, kHill, kRingmaster, kCircus, kAcrobat, kPriorGrowth, kWatchtower,
  kFirstFarmerTile, kMaxFarmers, kMaxKnights, kMaxThieves, kMaxMonks, kKeepFollowers, kHighestBid, kShortlist, kEffort,
  kDepth, kCandidates,
};
// clang-format on
inline constexpr int kTerms = Index(Term::kCandidates) + 1;

// Values are in 1/256 of a point, and shares and chances in 1/256.
inline constexpr int kOne = 256;
constexpr int Scale(int value, int share) { return (value * share) >> 8; }

// How near a game is to its end: a quarter of the way with 24 draws left for each player, and half with 8.
inline constexpr int kLastStage = 16;
constexpr int StageOf(int tiles_left, int players) { return kLastStage * 8 * players / (tiles_left + 8 * players); }

class Terms {
 public:
  Terms(const Settings& settings, const Ruleset& rules);

  // Sets the weights that have a `late_` one beside them.
  void MoveTo(int stage);

  // Of a setting in cents, hundredths or per cent: in 1/256.
  int operator[](Term term) const { return shares_[Index(term)]; }
  // Of any other setting.
  int Count(Term term) const { return counts_[Index(term)]; }
  // If not, it values every option exactly: the reference that the short cuts are measured against.
  bool TakesShortCuts() const { return Count(Term::kShortlist) != 0; }
  // Whether it ignores small gains beside a barn's field. That pays only with many sets, where the list is this short.
  bool IsHasty() const { return TakesShortCuts() && Count(Term::kShortlist) <= 2; }
  // Whether a placement is valued with what the expansions let its action do, beyond putting a figure on a feature.
  bool ForeseesAction() const { return Count(Term::kShortlist) != 1; }
  // Whether any restriction differs from its default, which forbids nothing.
  bool HasRestrictions() const { return has_restrictions_; }

 private:
  std::array<int, kTerms> shares_, counts_;
  int field_rate_;  // Against the usual points for a field's city, with which the judge reckons.
  bool has_restrictions_ = false;
};

std::span<const SettingInfo> SettingsOfHeuristic();
std::span<const SettingInfo> SettingsOfSearch();

}  // namespace carcsim::heuristic
