// Which game is played: players, sets and options, as users choose them.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/expansion.h"

namespace carcsim {

inline constexpr int kMaxPlayers = 6;
template <typename T>
using PerSeat = std::array<T, kMaxPlayers>;

enum class Preset : uint8_t { kClassic, kJCloisterZone };

// Each two-valued option, named for the value that `classic` does not have.
// clang-format off
enum class Variant : uint8_t {
  kJczTurnOrder, kBoxedTowerPieces, kFreeVolcanoAction, kDragonOnOuterCarcassonne, kPhantomAfterAny, kPigWithHerd,
  kSiegePig7, kFlierOnOccupied, kFestivalReturnsFigure, kAuctioneerRotates, kKingIgnoresCastles, kMageWitchMove,
  kCountFinalAny, kCountBarn3, kRiverLookAhead, kFairyFinal, kCastleTriggerAny, kWagonNearby, kCountFinalMarket,
  kStarterLosesTies, kTinyCity2, kNoFarmers, kGradedBuildings,
};
// clang-format on
inline constexpr int kVariants = Index(Variant::kGradedBuildings) + 1;
using VariantSet = EnumSet<Variant, WordFor<kVariants>>;

// CAT-2. Chances are in thousandths.
struct CatapultSkill {
  int scatter = 2;
  int knock = 750;
  int catches = 500;
  bool operator==(const CatapultSkill&) const = default;
};

struct RulesConfig {
  int players = 2;
  ExpansionSet expansions = kBaseOnly;  // Played with their tiles and their rules.
  ExpansionSet tiles_only;              // Played with their tiles alone.
  int copies = 1;                       // Of the tiles of every box, up to 2. Jobs and records cannot set it.
  Preset preset = Preset::kClassic;     // Set it with UsePreset.
  VariantSet variants;
  int bid_cap = 10;
  PerSeat<CatapultSkill> catapult;

  // Resets every two-valued option.
  void UsePreset(Preset chosen);
  // Throws InputError for an unknown key or value.
  void SetOption(std::string_view key, std::string_view value);
  std::string OptionValue(std::string_view key) const;

  struct OptionSetting {
    std::string key, value;
  };
  // The options that differ from the preset, in a fixed order and spelling.
  std::vector<OptionSetting> ChangedOptions() const;

  // Throws InputError unless this is a game that can be played. Only records may have a single player.
  void Validate(int fewest_players = 2) const;

  bool operator==(const RulesConfig&) const = default;
};

std::string_view Name(Preset preset);
Preset ParsePreset(std::string_view name);  // Throws InputError.

struct OptionInfo {
  std::string_view key;
  std::array<std::string_view, 2> values;  // The `classic` value first. Both empty if the option is a number.
  std::string_view rule;
  std::string_view meaning;
};
std::span<const OptionInfo> AllOptions();

}  // namespace carcsim
