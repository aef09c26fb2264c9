// A RulesConfig made ready for play. It never changes, and states point to it.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engine/game/step.h"
#include "engine/rules/rules_config.h"
#include "engine/text/input_error.h"
#include "engine/tiles/catalogue.h"

namespace carcsim {

// A real tile, of a set that is not in the game.
class TileNotInPlay : public InputError {
 public:
  using InputError::InputError;
};

class Ruleset {
 public:
  explicit Ruleset(const RulesConfig& config);
  Ruleset(const Ruleset&) = delete;
  Ruleset& operator=(const Ruleset&) = delete;

  const RulesConfig& config() const { return config_; }
  // True for the base game with its own tiles, which has a quicker way of being played.
  bool IsBaseOnly() const { return config_.expansions == kBaseOnly && config_.tiles_only.Empty(); }

  std::span<const TileType> types() const { return types_; }
  const TileType& operator[](TileKind kind) const { return types_[Index(kind)]; }
  int CountOf(TileKind kind) const { return counts_[Index(kind)]; }  // Start tiles included.
  int TileCount() const { return tile_count_; }                      // Likewise.
  Expansion BoxOf(TileKind kind) const { return boxes_[Index(kind)]; }
  StepSet StepsAfter(TileKind kind) const { return steps_[Index(kind)]; }
  TileKind Abbey() const { return static_cast<TileKind>(types_.size() - 1); }  // With abbey-mayor only.

  // By id or rule-book letter, in any case that leaves no doubt. Throws InputError.
  TileKind FindTile(std::string_view name) const;

  std::vector<StartTile> UsualLayout() const;

 private:
  RulesConfig config_;
  std::vector<TileType> types_;
  std::vector<int> counts_;
  int tile_count_ = 0;
  std::vector<Expansion> boxes_;
  std::vector<StepSet> steps_;
};

}  // namespace carcsim
