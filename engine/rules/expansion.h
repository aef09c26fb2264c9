// The thirty sets, and their names.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/base/enum_set.h"

namespace carcsim {

// clang-format off
enum class Expansion : uint8_t {
  kBase, kRiver, kRiver2, kInnsCathedrals, kTradersBuilders, kPrincessDragon, kTower, kAbbeyMayor,
  kBridgesCastlesBazaars, kCount, kKingRobber, kCult, kSiege, kTunnel, kPhantom, kLittleBuildings, kWindRoses,
  kGoldMines, kMageWitch, kFestival, kFlier, kFerries, kCropCircles, kCatapult, kPlague, kMessages, kRobbers, kSchool,
  kWheelOfFortune, kLaPorxada,
};
// clang-format on
inline constexpr int kExpansions = Index(Expansion::kLaPorxada) + 1;

using ExpansionSet = EnumSet<Expansion, WordFor<kExpansions>>;
inline constexpr ExpansionSet kBaseOnly = {Expansion::kBase};
inline constexpr ExpansionSet kAllExpansions = ExpansionSet::UpTo(Expansion::kLaPorxada);

// "inns-cathedrals": what jobs, results and records store.
std::string_view Name(Expansion expansion);
// "Inns & Cathedrals".
std::string_view BoxName(Expansion expansion);

// Takes an id or a box name, in any case and punctuation.
std::optional<Expansion> FindExpansion(std::string_view name);
// The same, but throws InputError with the nearest name.
Expansion ParseExpansion(std::string_view name);

}  // namespace carcsim
