// Values placements of one tile. trial.cpp says how each joined feature counts; placing.cpp adds up, with short cuts.
#pragma once

#include "engine/bots/foresight/bonuses.h"
#include "engine/bots/heuristic/claims.h"
#include "engine/bots/heuristic/site_view.h"

namespace carcsim::heuristic {

// One kind of tile, for trying in empty cells.
class Trial {
 public:
  // Most of a tile's segments start afresh or extend one feature. Those have short cuts, which skip joining.
  enum class ShortCuts : bool { kNo, kYes };

  Trial(Survey& survey, const Claims& claims, const TileType& type, ShortCuts short_cuts);

  int Value(const SiteView& view, const LaidTile& tile);

 private:
  // The follower that would take a free feature of some kind.
  struct Claimant {
    Figure follower = kNoFigure;
    int reserve = 0;
    int strength = 0, per_pennant = 0;
  };
  // A city that the tile is part of.
  struct NewCity {
    CitySet parts;
    LocalSet borders;
    int prospect;
  };
  // Enough of a joined feature to find the rest: one of its segments on the tile, and where others may contest it.
  struct Handle {
    int index;
    HolderSet contests;
  };

  void NarrowNeighbours();
  void ConsiderFollower(int value, int earliness);
  void ConsiderLine(const FeatureFacts& line, Handle handle, const Forecast& forecast, int field_stake,
                    const Appraisal& free);
  void ConsiderFinish(const FeatureFacts& feature, const Forecast& forecast, int field_stake, const Appraisal& free);
  void ConsiderField(Handle handle, const Forecast& forecast, CitySet cities);
  [[gnu::noinline]] int OfJoining(Handle handle, FigureSet newcomer, int points, CitySet cities);

  Hurdles HurdlesBeyond(FeatureKind kind, PortSet leaving) const;
  [[gnu::noinline]] Hurdles HurdlesOfSharedCells(FeatureKind kind, PortSet parts, PortSet leaving) const;
  void ConsiderBuilder(const FeatureFacts& line, FigureSet figures, int chance);
  void StartLine(int index);
  bool ExtendLine(int index, PortSet meeting);
  [[gnu::noinline]] void JoinLines(LocalSet lines);
  void JoinLine(const Joined& line);

  int Prospects(CitySet cities, LocalSet fields) const;
  int WorthOfPart(const FeatureFacts& part, const FeatureNote& note) const;
  bool GrowField(int index);
  bool MayWantPigOrBarn(const Feature& field, int points) const;
  [[gnu::noinline]] void JoinFields(LocalSet fields);
  void JoinField(const Joined& field);
  void ConsiderPigAndBarn(const Joined& field, const Forecast& forecast, int worth);

  [[gnu::noinline]] void FinishMonasteries();
  [[gnu::noinline]] void FoundMonastery();
  [[gnu::noinline]] int ValueOfSymbols() const;

  Survey& survey_;
  const Claims& claims_;
  const Judge& judge_;
  const State& state_;
  const Board& board_;
  const TileType& type_;
  const bool short_cuts_;
  FigureSet placeable_;
  std::array<Claimant, 4> claimants_;             // By FeatureKind.
  std::array<Forecast, kMaxLinesOnTile> starts_;  // Of each line by itself, without the cells that it opens.
  std::array<Hurdles, kMaxLinesOnTile> unknown_ends_;
  int without_figure_;
  LocalSet idle_fields_ = 0;  // Those that are not worth a farmer if they meet nothing and nobody contests them.

  // Of the placement being tried.
  const SiteView* view_ = nullptr;
  const LaidTile* tile_ = nullptr;
  int gain_ = 0;
  std::array<Needs, 4> needs_beside_{};
  std::array<PortSet, 4> shared_{};  // By side: the ports of this cell whose lines face the cell there too.
  PortSet all_shared_ = 0;
  bool follower_returns_ = false;
  std::array<int, 2> best_figure_{};  // With the follower in hand, and if another comes back in this part.
  int best_farmer_ = 0;               // Before its absence.
  FixedList<NewCity, 4> cities_;
  CitySet joined_cities_ = 0;
  Finishes finishes_;
};

// For one that stays on the board, and is worth `value` before its absence.
inline void Trial::ConsiderFollower(int value, int earliness) {
  best_figure_[false] = std::max(best_figure_[false], value - judge_.Deployment().Until(earliness));
  best_figure_[true] = std::max(best_figure_[true], value - judge_.AbsenceOf(judge_.me()).Until(earliness));
}

// For a road, city or monastery that is free, and not complete.
inline void Trial::ConsiderLine(const FeatureFacts& line, Handle handle, const Forecast& forecast, int field_stake,
                                const Appraisal& free) {
  const Claimant& claimant = claimants_[Index(line.kind)];
  if (claimant.follower == kNoFigure) return;
  const int strength = claimant.strength + claimant.per_pennant * line.pennants;
  int value = judge_.ClaimedLine(forecast, strength, field_stake) - free.worth - claimant.reserve;
  if (handle.contests != 0) value += OfJoining(handle, FigureSet(claimant.follower), free.points, 0);
  ConsiderFollower(value, free.earliness);
}

// For a free field.
inline void Trial::ConsiderField(Handle handle, const Forecast& forecast, CitySet cities) {
  const Claimant& claimant = claimants_[Index(FeatureKind::kField)];
  if (claimant.follower == kNoFigure) return;
  int value = judge_.ClaimedField(forecast, claimant.strength) - claimant.reserve;
  if (handle.contests != 0) value += OfJoining(handle, FigureSet(claimant.follower), forecast.sure, cities);
  best_farmer_ = std::max(best_farmer_, value);
}

inline Hurdles Trial::HurdlesBeyond(FeatureKind kind, PortSet leaving) const {
  Hurdles hurdles;
  for (const Port port : Bits(leaving)) hurdles += judge_.chances().OfCell(kind, needs_beside_[SideOf(port)]);
  return hurdles;
}

inline void Trial::ConsiderBuilder(const FeatureFacts& line, FigureSet figures, int chance) {
  if (!HasBonuses(state_) || figures.Of(judge_.me()).Empty()) return;
  const Figure builder = FigureOf(judge_.me(), FigureKind::kBuilder);
  if (figures.Has(builder) && state_.turn.builder == Turn::Builder::kUnused) gain_ += judge_.terms()[Term::kExtraTile];
  if (placeable_.Has(builder) && !line.Complete()) {
    for (int& best : best_figure_) best = std::max(best, claims_.OfBuilder(line, chance));
  }
}

}  // namespace carcsim::heuristic
