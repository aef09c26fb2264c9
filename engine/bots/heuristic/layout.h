// What faces what on the board, whoever stands there. It is kept in flat lists, which follow the board as it grows.
#pragma once

#include <span>

#include "engine/bots/heuristic/chances.h"

namespace carcsim::heuristic {

// The first 64 cities that fields do not count yet each have a bit.
using CitySet = uint64_t;

class Layout {
 public:
  // Where a segment faces an empty cell.
  struct End {
    SegmentId segment;
    SiteId site;
  };
  // One that a road or city has to fill.
  struct OpenCell {
    FeatureId line;
    uint16_t slot;
    FeatureKind kind;
    Needs needs;
  };
  struct Outline {
    CitySet cities;  // A city's own bit, or the cities beside a field.
    Hurdles cells;   // The sum over a line's open cells.
    int ends;        // Of a line: those that face a cell.
  };

  // Any state of the rule set will do. It is quickest if the last one has led to it.
  void CatchUp(const State& state, const Chances& chances, bool chances_have_changed) {
    if (state.board.stamps() != stamps_ || state.cities.count != closed_cities_) {
      Trace(state, chances);
    } else if (chances_have_changed) {
      SumHurdles(chances);
    }
  }

  const Outline& operator[](FeatureId id) const { return outlines_[Index(id)]; }
  FeatureId CityWithBit(int bit) const { return cities_[bit]; }
  std::span<const End> field_ends() const { return field_ends_; }
  std::span<const OpenCell> open_cells() const { return open_cells_; }  // Each once for each line.
  std::span<const FeatureId> lines() const { return lines_; }           // Those that have an open cell.

 private:
  static constexpr int kMostEnds = 4 * kMaxTiles + 1;

  struct Border {
    SegmentId city, field;
  };

  void Trace(const State& state, const Chances& chances);
  bool HasGrownInto(const State& state) const;
  void AddTile(const Board& board, const Site& site);
  void TraceLines(const Board& board, const Chances& chances);
  void TraceBorders(const Board& board);
  void SumHurdles(const Chances& chances);

  Board::Stamps stamps_{};
  size_t tiles_ = 0;
  int closed_cities_ = 0;
  FixedList<End, kMostEnds> line_ends_;
  FixedList<End, 2 * kMostEnds> field_ends_;
  FixedList<Border, 2 * kMostEnds> borders_;  // Of the cities that fields do not count yet.

  FixedList<OpenCell, kMostEnds> open_cells_;
  FixedList<FeatureId, kMostEnds> lines_;
  std::array<FeatureId, 65> cities_{};
  std::array<Outline, kMaxSegments> outlines_{};
};

}  // namespace carcsim::heuristic
