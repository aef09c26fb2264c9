// For placing.cpp alone, which says how each part of a placement is valued.
#pragma once

#include "engine/bots/foresight/bonuses.h"
#include "engine/bots/heuristic/claims.h"

namespace carcsim::heuristic {

// One empty cell, for trying tiles in.
class CellTrial {
 public:
  CellTrial(Survey& survey, const Claims& claims, SiteId site);

  int Value(const LaidTile& tile);

 private:
  // An empty cell beside this one.
  struct Neighbour {
    Side side;
    Needs before;
    const CellNote* note;  // Null if nothing faces it yet.
    uint64_t monasteries;
    PortSet shared;  // The ports of this cell whose roads and cities face that one too.
  };
  // A city that the tile is part of.
  struct NewCity {
    CitySet parts;
    LocalSet borders;
    int prospect;
  };

  bool IsBesideSeveralTiles() const { return neighbours_.size() < 3; }
  void SurroundMonasteries();
  void NarrowNeighbours(const LaidTile& tile);
  Hurdles HurdlesOf(const LaidTile& tile, const Joined& line, Hurdles hurdles, int ends) const;
  void JoinLine(const LaidTile& tile, const Joined& line);
  bool GrowField(const LaidTile& tile, int index);
  bool MayWantPigOrBarn(const Feature& field, int points) const;
  int WorthOfPart(const Feature& part, const FeatureNote& note) const;
  void JoinField(const LaidTile& tile, const Joined& field);
  [[gnu::noinline]] void FoundMonastery(const LaidTile& tile);
  void ConsiderFollower(const Joined& joined, const Forecast& forecast, int field_stake, const Appraisal& free,
                        CitySet cities);
  [[gnu::noinline]] void ConsiderPigAndBarn(const LaidTile& tile, const Joined& field, const Forecast& forecast,
                                            int worth);
  int Prospects(CitySet cities, LocalSet fields) const;
  [[gnu::noinline]] int ValueOfSymbols(const LaidTile& tile) const;

  Survey& survey_;
  const Claims& claims_;
  const Judge& judge_;
  const State& state_;
  const Board& board_;
  const Surroundings around_;
  const Needs needs_;
  const FigureSet supply_;
  const std::array<Hurdles, 2> here_;  // This cell's, for a city and for a road.
  FixedList<Neighbour, 4> neighbours_;
  PortSet shared_ = 0;
  int whatever_the_tile_ = 0;
  int monasteries_finished_ = 0;
  bool monk_returns_ = false;

  // Of the tile being tried.
  int gain_ = 0;
  std::array<Needs, 4> needs_beside_{};
  FigureSet placeable_;
  bool follower_returns_ = false;
  std::array<int, 2> best_figure_{};  // With the follower in hand, and if another comes back in this part.
  Outskirts outskirts_;
  FixedList<NewCity, 4> cities_;
  Finishes finishes_;
};

}  // namespace carcsim::heuristic
