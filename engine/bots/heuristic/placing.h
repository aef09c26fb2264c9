// The value of laying a tile, with the best figure that it could then take, from the change in all that it touches.
#pragma once

#include "engine/bots/foresight/bonuses.h"
#include "engine/bots/heuristic/claims.h"

namespace carcsim::heuristic {

// The weight of the exact bonuses, and of what their tokens and titles may yet bring.
int ValueOfBonuses(const Judge& judge, const Finishes& finishes);

// One empty cell, for trying tiles in.
class CellTrial {
 public:
  CellTrial(Survey& survey, const Claims& claims, SiteId site);

  int Value(const LaidTile& tile);

 private:
  // An empty cell beside this one.
  struct Neighbour {
    Side side;
    Needs before, after;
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

  void SurroundMonasteries();
  void NarrowNeighbours(const LaidTile& tile);
  void JoinLine(const LaidTile& tile, const Joined& line);
  void JoinField(const LaidTile& tile, const Joined& field);
  void FoundMonastery(const LaidTile& tile);
  void ConsiderFollower(const Joined& joined, const Forecast& forecast, int field_stake, const Appraisal& free,
                        CitySet cities);
  void ConsiderPigAndBarn(const LaidTile& tile, const Joined& field, const Forecast& forecast, int worth);
  int Prospects(CitySet cities, LocalSet fields) const;
  int ValueOfSymbols(const LaidTile& tile) const;

  Survey& survey_;
  const Claims& claims_;
  const Judge& judge_;
  const State& state_;
  const Board& board_;
  const Surroundings around_;
  const Needs needs_;
  const FigureSet supply_;
  FixedList<Neighbour, 4> neighbours_;
  int whatever_the_tile_ = 0;
  int monasteries_finished_ = 0;
  bool monk_returns_ = false;

  // Of the tile being tried.
  int gain_ = 0;
  FigureSet placeable_;
  bool follower_returns_ = false;
  std::array<int, 2> best_figure_{};  // With the follower in hand, and if another comes back in this part.
  Outskirts outskirts_;
  FixedList<NewCity, 4> cities_;
  Finishes finishes_;
};

}  // namespace carcsim::heuristic
