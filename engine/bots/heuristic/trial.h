// The exact value of laying a tile, with the best figure that it could then take, from the change in all that it
// touches.
#pragma once

#include "engine/bots/foresight/bias.h"
#include "engine/bots/foresight/bonuses.h"
#include "engine/bots/heuristic/action_outlook.h"
#include "engine/bots/heuristic/claims.h"

namespace carcsim::heuristic {

// The weight of the exact bonuses, and of what their tokens and titles may yet bring.
[[gnu::noinline]] int ValueOfBonuses(const Judge& judge, const Finishes& finishes);

// One kind of tile, for trying in empty cells.
class Trial {
 public:
  Trial(Survey& survey, const Claims& claims, const TileType& type);

  // For kPlace or kAbbey with that tile.
  int Value(Action option);
  // Of the placement last valued: the tile's segment that the figure goes on, if any.
  std::optional<int> spot() const;
  const Hand& hand() const { return hand_; }
  void BiasClaims(const ClaimBias& bias) { claim_bias_ = bias; }

 private:
  // A city that the tile is part of.
  struct NewCity {
    CitySet parts;
    LocalSet borders;
    int prospect;
  };

  void LookAround();
  [[gnu::noinline]] void LookAtAction();
  int CostOfSendingOn(PortSet leaving, FigureSet figures) const;
  void PassMonasteries();
  void Consider(int value, bool follower_returns);
  void ConsiderFollower(int value, int earliness);
  void ConsiderLine(const FeatureFacts& line, const Forecast& forecast, int field_stake, const Appraisal& free,
                    int contests);
  void ConsiderFinish(const FeatureFacts& feature, const Forecast& forecast, int field_stake, const Appraisal& free);
  void ConsiderBuilder(const FeatureFacts& line, FigureSet figures, int chance);
  [[gnu::noinline]] void ConsiderPrincess(const Joined& city, const Forecast& forecast, int field_stake, int worth);
  bool IsContested(const Joined& joined) const;
  int OfJoining(const Joined& joined, const Party& party) const;
  int OfJoiningIfClaimed(const Joined& joined, int points, int finished_points, CitySet cities) const;

  Difficulty DifficultyOfSharedCells(FeatureKind kind, PortSet parts, PortSet leaving) const;
  void JoinLine(const Joined& line);

  int Prospects(CitySet cities, LocalSet fields) const;
  int WorthOfPart(const FeatureFacts& part, const FeatureNote& note) const;
  void JoinField(const Joined& field);
  void ConsiderPigAndBarn(const Joined& field, const Forecast& forecast, int worth);

  [[gnu::noinline]] void FoundMonastery();
  [[gnu::noinline]] int ValueOfSymbols() const;

  Survey& survey_;
  const Claims& claims_;
  const Judge& judge_;
  const State& state_;
  const Board& board_;
  const TileType& type_;
  const Hand hand_;
  ClaimBias claim_bias_{};
  int spot_ = 0;  // The tile's first segment of the feature being considered.

  // Of the placement being tried.
  const Surroundings* around_ = nullptr;
  const LaidTile* tile_ = nullptr;
  int gain_ = 0;
  ActionOutlook outlook_;
  Needs needs_ = kNoNeeds;
  std::array<Needs, 4> needs_before_{}, needs_after_{};  // Of the cell on each side.
  FixedList<NextCell, 4> next_cells_;                    // Those of them that an occupied feature faces.
  std::array<PortSet, 3> contested_{};                   // By FeatureKind: all ports of the sides of such cells.
  std::array<PortSet, 4> shared_{};   // By side: the ports of this cell whose lines face the cell there too.
  PortSet at_risk_ = 0;               // The middle ports before the cells that one more tile could make dead.
  std::array<FigureSet, 4> waiting_;  // By side: the figures that wait for the cell there.
  FigureSet served_;                  // Those that waited for this one.
  FigureSet scored_;                  // The followers that it would pay, and their rivals there.
  bool follower_returns_ = false;
  // With the follower in hand, and if another comes back in this part: a value, and in the low bits its spot.
  std::array<int64_t, 2> best_figure_{};
  FixedList<NewCity, 4> cities_;
  CitySet joined_cities_ = 0;
  Finishes finishes_;
};

}  // namespace carcsim::heuristic
