// What faces what on the board, whoever stands there. It follows the board as it grows, at a cost in proportion to what
// each tile changes.
#pragma once

#include <span>

#include "engine/bots/heuristic/tile_counts.h"

namespace carcsim::heuristic {

// Each city that fields do not count yet has a bit. If there are more than 64, the oldest have.
using CitySet = uint64_t;

class Layout {
 public:
  // Where a segment faces an empty cell.
  struct End {
    SegmentId segment;
    SiteId site;
    uint16_t port;  // Of the cell.
    PortSet ports;  // The same, or both halves of a side that is all field.
  };
  static constexpr int kMaxEnds = 2 * Frontier::kSlots + 1;  // Of lines, or of fields.
  // The empty cells that a road or city has to fill.
  struct OpenCells {
    static constexpr int kMax = 14;  // Any more are left out, with their ends.
    std::array<Needs, kMax> needs;   // kNoNeeds from `count` on.
    uint8_t count;
    uint8_t ends;  // Those that face these cells.
  };
  // What lies on each side of a cell of the frontier.
  struct alignas(16) Beside {
    std::array<SiteId, 4> sites;  // The cell itself where that is not on the frontier too,
    std::array<Needs, 4> needs;   // and there kNoNeeds.
    uint16_t on_frontier;         // Four bits for each side where it is, in the place of the opposite side.
    Needs own_needs;
  };

  // Any state of the rule set will do. It is quickest if the last one has led to it.
  void CatchUp(const State& state) {
    if (state.board.stamps() != stamps_ || state.cities.count != closed_cities_) Follow(state);
  }

  // As assignment, but it touches only what is in use.
  void CopyUsed(const Layout& other);

  // These two come in an order that depends on the boards seen before.
  std::span<const End> line_ends() const { return line_ends_.list; }
  std::span<const End> field_ends() const { return field_ends_.list; }

  const OpenCells& CellsOf(FeatureId line) const { return open_cells_[Index(line)]; }
  const Beside& BesideOf(SiteId site) const { return beside_[Index(site)]; }
  // A city's own bit, or the cities beside a field.
  CitySet CitiesOf(FeatureId city_or_field) const { return cities_of_[Index(city_or_field)]; }
  // Whether a field lies beside any city, finished or not.
  bool HasCities(FeatureId field) const { return has_cities_[Index(field)]; }
  CitySet cities() const { return cities_; }
  FeatureId CityWithBit(int bit) const { return city_with_bit_[bit]; }

 private:
  struct Ends {
    FixedList<End, kMaxEnds> list;
    std::array<std::array<uint16_t, 8>, kMaxSites> places{};  // In the list: by site, and two for each side.

    void AddOn(const Site& cell, SiteId id, PortSet ports);
    void RemoveAt(SiteId id, PortSet ports);
  };

  void Follow(const State& state);
  bool HasGrownInto(const State& state) const;
  void Rebuild(const Board& board);
  void RetraceRoads(const Board& board);
  template <typename Visit>
  void ForEachNewBridge(const Board& board, Visit visit) const;
  void AddBridge(const Board& board, SegmentId bridge);
  void Revisit(const Board& board, SiteId id);
  void AddTile(const Board& board, SiteId id);
  void LookAround(const Board& board, SiteId id);
  void TraceLine(const Board& board, FeatureId line);
  void TraceCity(const Board& board, FeatureId city);
  void Extend(const Board& board);
  void MergeFields(const Board& board, const Site& site);

  Board::Stamps stamps_{};
  size_t tiles_ = 0;
  int sites_ = 0, segments_ = 0, closed_cities_ = 0;
  CitySet cities_ = 0;
  CitySet completed_ = 0;  // Those that wait to be scored.
  bool lacks_bits_ = false;

  Ends line_ends_, field_ends_;
  std::array<Beside, kMaxSites> beside_{};
  std::array<OpenCells, kMaxSegments> open_cells_;
  std::array<CitySet, kMaxSegments> cities_of_;
  std::array<bool, kMaxSegments> has_cities_;
  std::array<bool, kMaxSegments> is_listed_{};  // By FeatureId, within AddTile.
  std::array<FeatureId, 65> city_with_bit_;
  // For a field's segment: one nearer to the segment under which `cities_of_` has the field.
  std::array<SegmentId, kMaxSegments> merged_into_;
};

}  // namespace carcsim::heuristic
