// A short cut for most placements: those that join no two features, and finish none that has more effects.
#pragma once

#include <algorithm>

#include "engine/bots/foresight/bonuses.h"
#include "engine/game/values.h"

namespace carcsim {

template <bool kHasExpansions>
class PlainPlacements {
 public:
  PlainPlacements(const State& state, Seat seat, FigureSet placeable)
      : state_(state), board_(state.board), type_(state.Tile()), seat_(seat) {
    applies_ = !type_.marks.HasAny({Mark::kRiver, Mark::kQuarterRose}) && state.la_porxada.privileged.Empty() &&
               !state.unusual_values.Has(FeatureKind::kRoad);
    const auto may_take = [&](FeatureKind kind) { return (placeable & state_.kinds.AllowedOn(kind)).Any(); };
    may_farm_ = may_take(FeatureKind::kField);
    may_found_ = type_.Has(Mark::kMonastery) &&
                 (placeable & state.kinds.AllowedOn(type_.segments[type_.MonasteryIndex()].facts)).Any();
    fewest_pennants_ = may_take(FeatureKind::kRoad)                         ? 0
                       : (placeable & state_.All(FigureKind::kMayor)).Any() ? 1
                                                                            : INT_MAX;
    has_pig_ = (placeable & state_.All(FigureKind::kPig)).Any();
    has_barn_ = (placeable & state_.All(FigureKind::kBarn)).Any();
    best_fresh_line_[0] = 0;
    for (const int index : Bits(type_.Lines())) {
      const int points = PointsForTaking(type_.segments[index].facts, 1);
      for (int met = 0; met < 1 << index; ++met) {
        best_fresh_line_[met | 1 << index] = best_fresh_line_[met];
        best_fresh_line_[met] = std::max(best_fresh_line_[met], points);
      }
    }
  }

  // Adds what the tile in hand and its best figure give each seat. Says whether the short cut applied.
  bool FindGains(Slot slot, Rotation rotation, SeatPoints& gains) const {
    const Site& site = board_[board_.frontier().site[slot]];
    const Face& face = type_.faces[rotation];
    const unsigned neighbours = board_.frontier().fixed[slot] & 0x55;
    if (kHasExpansions && (!applies_ || (has_barn_ && !HasOneBit(neighbours)))) return false;
    int figure = 0;

    LocalSet met = 0;
    const Feature* last_part = nullptr;
    for (const Port port : Bits(site.ports & kMiddlePorts)) {
      const Feature& part = board_.FeatureOf(site.Across(port));
      const int index = face.segment_at[port];
      FeatureFacts line = part.MergedWith(type_.segments[index].facts);
      line.open -= 2;
      if (met != 0 && (((met >> index) & 1) != 0 || &part == last_part || !HasOneBit(met))) return false;
      if (line.Complete() && (line.Is(FeatureKind::kCity) || kHasExpansions)) return false;
      met |= 1 << index;
      last_part = &part;
      const int tiles = part.TilesOfLine();
      if (part.Occupied()) {
        if (kHasExpansions && (part.figures & state_.All(FigureKind::kMayor)).Any()) return false;
        gains += SeatPoints(Owners(state_, part), Unfinished(line, tiles + 1) - Unfinished(part, tiles));
      } else {
        figure = std::max(figure, PointsForTaking(line, tiles + 1));
      }
    }
    figure = std::max(figure, best_fresh_line_[met]);

    std::array<FeatureId, 16> grown{};  // By the tile's segment.
    for (const Port port : Bits(site.ports & ~kMiddlePorts & (site.distinct_ports | face.distinct_ports))) {
      const FeatureId id = board_.FeatureIdOf(site.Across(port));
      const FeatureId earlier = std::exchange(grown[face.segment_at[port]], id);
      if ((earlier != kNoFeature) & (earlier != id)) return false;
      const Feature& field = board_[id];
      if (kHasExpansions && has_pig_ && field.figures.Of(seat_).Any()) return false;
      figure = std::max(figure, PointsForFarming(field));
    }

    for (const int number : site.monasteries) {
      const Feature& monastery = board_.FeatureOf(board_.Monastery(number));
      if (kHasExpansions && monastery.open == 1) return false;
      gains += SeatPoints(Owners(state_, monastery), 1);
    }
    if (type_.Has(Mark::kMonastery)) {
      if (kHasExpansions && neighbours == 0x55) return false;
      if (may_found_) figure = std::max(figure, Value(state_, NewMonastery(board_, site, type_), false));
    }
    gains += SeatPoints(seat_, figure);
    return true;
  }

 private:
  // In the base game, a road or monastery scores the same whether it is finished or not.
  int Unfinished(const FeatureFacts& line, int tiles) const {
    return kHasExpansions ? Value(state_, line, tiles, false) : tiles + line.pennants;
  }
  int PointsForTaking(const FeatureFacts& line, int tiles) const {
    return line.pennants >= fewest_pennants_ ? Unfinished(line, tiles) : 0;
  }
  int PointsForFarming(const Feature& field) const {
    if (!may_farm_ || field.Occupied()) return 0;
    return kHasExpansions ? FieldValue(state_, field, kFieldRate, field.Has(Trait::kHerd))
                          : kFieldRate * field.members.Count();
  }

  const State& state_;
  const Board& board_;
  const TileType& type_;
  const Seat seat_;
  bool applies_, may_farm_, may_found_, has_pig_, has_barn_;
  int fewest_pennants_;                                    // That a line needs for one of its followers to own it.
  std::array<int, 1 << kMaxLinesOnTile> best_fresh_line_;  // By the lines of the tile that meet others.
};

}  // namespace carcsim
