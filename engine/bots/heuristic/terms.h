// The settings of `heuristic` and `search`. To add a term: name it here, describe it in terms.cpp, and use it.
#pragma once

#include <array>
#include <cstdint>

#include "engine/bots/bot_spec.h"
#include "engine/rules/ruleset.h"

namespace carcsim::heuristic {

// clang-format off
enum class Term : uint8_t {
  kDrawShare, kHorizon, kCityExtension, kRoadExtension, kExtensionTime, kMonasteryFit, kCityRisk, kRoadRisk,
  kMonasteryRisk, kCornerRisk, kBayRisk, kHoleRisk, kCrowding, kPatience, kUnownedRisk, kRivalRisk, kCityPoints,
  kRoadPoints, kMonasteryPoints, kCityGrowth, kRoadGrowth, kMonasteryGrowth, kGrowthFade, kCityExposure,
  kCityPresence, kFreeCity, kFreeRoad, kFreeReturn, kCityJoin, kRoadJoin, kFieldJoin, kRivalJoin, kFieldPoints,
  kFieldProspects, kFieldGrowth, kFieldReach, kFieldExposure, kFieldPresence, kFieldFade, kHand, kHandRatio,
  kHandFade, kHandSpacing, kHandWait, kTrapped, kTrappedFade, kFarmer, kRivalHand, kRivalry, kCrowdRivalry,
  kLeaderFocus, kOtherAction, kExtraTile, kBigFollower, kMayor, kWagon, kPhantom, kBuilder, kPig, kBarn, kGoods,
  kTitles, kGold, kAbbey, kBridge, kCastle, kBid, kTowerPiece, kPrisoner, kFairy, kDragonDanger, kPlagueDanger,
  kCrown, kDistrict, kBuilding, kTunnel, kMessage, kPrivilege, kTeacher, kFirstFarmerTile, kMostFarmers, kMostKnights,
  kMostThieves, kMostMonks, kKeepFollowers, kHighestBid, kEffort, kDepth, kCandidates,
};
// clang-format on
inline constexpr int kTerms = Index(Term::kCandidates) + 1;

// Values are in 1/256 of a point, and shares and chances in 1/256.
inline constexpr int kOne = 256;
constexpr int Scale(int value, int share) { return (value * share) >> 8; }

class Terms {
 public:
  Terms(const BotSpec& spec, const Ruleset& rules);

  // Of a setting in cents, hundredths or per cent: in 1/256.
  int operator[](Term term) const { return shares_[Index(term)]; }
  // Of any other setting.
  int Count(Term term) const { return counts_[Index(term)]; }

 private:
  std::array<int, kTerms> shares_, counts_;
};

std::span<const SettingInfo> SettingsOfHeuristic();
std::span<const SettingInfo> SettingsOfSearch();

}  // namespace carcsim::heuristic
