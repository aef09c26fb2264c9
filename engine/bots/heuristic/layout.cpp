#include "engine/bots/heuristic/layout.h"

#include <algorithm>

#include "engine/base/kernel.h"

namespace carcsim::heuristic {
namespace {

// A side that is all field has one end, at its left half.
PortSet FieldEndsOf(const Site& cell) {
  return cell.ports & (kMiddlePorts << kLeft | (cell.ports & kMiddlePorts) << kRight);
}

constexpr Layout::OpenCells kNoOpenCells = [] {
  Layout::OpenCells cells{};
  cells.needs.fill(kNoNeeds);
  return cells;
}();

constexpr int PlaceOf(Port port) { return port / 2; }

// A castle was a city once.
bool IsOpenCity(const Feature& feature) { return feature.Is(FeatureKind::kCity) && !feature.Has(Trait::kClosed); }

}  // namespace

inline void Layout::Ends::AddOn(const Site& cell, SiteId id, PortSet ports) {
  for (const Port port : Bits(ports)) {
    const bool is_whole_side = ((cell.ports >> (port & ~3)) & 1) == 0;
    places[Index(id)][PlaceOf(port)] = list.size();
    list.push_back({cell.Across(port), id, static_cast<uint16_t>(port), PortSet((1 + 2 * is_whole_side) << port)});
  }
}

// An end that came with a tile not yet seen is not in the list.
inline void Layout::Ends::RemoveAt(SiteId id, PortSet ports) {
  for (const Port port : Bits(ports)) {
    const uint16_t gap = places[Index(id)][PlaceOf(port)];
    if (gap >= list.size() || list[gap].site != id) continue;
    const End last = list[gap] = list.back();
    places[Index(last.site)][PlaceOf(last.port)] = gap;
    list.resize(list.size() - 1);
  }
}

template <typename Visit>
void Layout::ForEachNewBridge(const Board& board, Visit visit) const {
  for (int segment = segments_; segment < board.SegmentCount(); ++segment) {
    if (board[static_cast<SegmentId>(segment)].origin != Segment::Origin::kPrinted)
      visit(static_cast<SegmentId>(segment));
  }
}

inline bool Layout::HasGrownInto(const State& state) const {
  const Board& board = state.board;
  if (tiles_ == 0 || tiles_ > board.tiles().size() || closed_cities_ > state.cities.count) return false;
  uint64_t stamp = stamps_.tiles;
  for (const SiteId id : board.tiles().subspan(tiles_)) stamp = Board::StampWith(stamp, board[id]);
  if (stamp != board.stamps().tiles) return false;
  stamp = stamps_.bridges;
  if (stamp != board.stamps().bridges)
    ForEachNewBridge(board, [&](SegmentId id) { stamp = Board::StampWith(stamp, board[id]); });
  return stamp == board.stamps().bridges;
}

inline void Layout::LookAround(const Board& board, SiteId id) {
  const Site& cell = board[id];
  Beside& own = beside_[Index(id)];
  const Needs needs = own.own_needs = NeedsOf(board, cell);
  uint16_t on_frontier = 0;
#pragma GCC unroll 4
  for (int side = 0; side < 4; ++side) {
    const SiteId near = board.SiteAt(cell.cell + kTowards[side]);
    const bool is_on_frontier = board[near].slot < Frontier::kVacantSlot;
    own.sites[side] = is_on_frontier ? near : id;
    own.needs[side] = NeedsOf(board, board[near]);
    on_frontier |= is_on_frontier * 0xF << 4 * (side ^ 2);
    Beside& other = beside_[Index(near) * is_on_frontier];
    other.sites[side ^ 2] = id;
    other.needs[side ^ 2] = needs;
    other.on_frontier |= 0xF << 4 * side;
  }
  own.on_frontier = on_frontier;
}

inline void Layout::TraceLine(const Board& board, FeatureId line) {
  OpenCells& cells = open_cells_[Index(line)] = kNoOpenCells;
  if (board[line].Complete()) return;
  FixedList<SiteId, OpenCells::kMax> seen;
  board.ForEachSegment(line, [&](SegmentId segment) {
    const Site& site = board.SiteOf(segment);
    for (const Port port : Bits(board.PortsOf(segment) & ~site.ports)) {
      const SiteId id = board.SiteAt(site.cell + kTowards[SideOf(port)]);
      if (board[id].HasTile() || seen.size() == OpenCells::kMax) continue;  // An abbey has no ports.
      if (seen.Insert(id)) cells.needs[cells.count++] = NeedsOf(board, board[id]);
      ++cells.ends;
    }
  });
}

// Gives it one bit in place of those of its parts, or none if it is closed, and tells the fields beside it.
inline void Layout::TraceCity(const Board& board, FeatureId city) {
  CitySet parts = 0;
  board.ForEachSegment(city, [&](SegmentId segment) { parts |= std::exchange(cities_of_[Index(segment)], 0); });
  cities_ &= ~parts;
  completed_ &= ~parts;
  const CitySet bit = IsOpenCity(board[city]) ? ~cities_ & (cities_ + 1) : 0;
  lacks_bits_ |= IsOpenCity(board[city]) && bit == 0;
  cities_ |= cities_of_[Index(city)] = bit;
  if (board[city].Complete()) completed_ |= bit;
  city_with_bit_[std::countr_zero(bit)] = city;
  board.ForEachBorderingField(city, [&](FeatureId field) {
    CitySet& beside = cities_of_[Index(field)];
    beside = (beside & ~parts) | bit;
    has_cities_[Index(field)] = true;
  });
}

inline void Layout::MergeFields(const Board& board, const Site& site) {
  const Face& face = board.FaceOf(site);
  for (const Port port : Bits(face.ports & site.ports & ~kMiddlePorts & (face.distinct_ports | site.distinct_ports))) {
    const auto field = static_cast<SegmentId>(board.FeatureIdOf(site.Across(port)));
    for (SegmentId part = site.Across(port); part != field; part = std::exchange(merged_into_[Index(part)], field)) {
      if (merged_into_[Index(part)] != part) continue;
      cities_of_[Index(field)] |= cities_of_[Index(part)];
      has_cities_[Index(field)] |= has_cities_[Index(part)];
    }
  }
}

// For the last tile, or one of the last few: the board has them all.
inline void Layout::AddTile(const Board& board, SiteId id) {
  const Site& site = board[id];
  line_ends_.RemoveAt(id, site.ports & kMiddlePorts);
  field_ends_.RemoveAt(id, FieldEndsOf(site));
  FixedList<FeatureId, 4 + 4 * 4 + 1> lines;
  is_listed_[Index(kNoFeature)] = true;
  const auto list_lines_at = [&](const Site& cell) {
#pragma GCC unroll 4
    for (int side = 0; side < 4; ++side) {
      const FeatureId line = board.FeatureIdOf(cell.Across(PortAt(static_cast<Side>(side), kMiddle)));
      lines.PushIf(!std::exchange(is_listed_[Index(line)], true), line);
    }
  };
  list_lines_at(site);
  const int met = lines.size();
  for (const int direction : Bits(site.EmptySides())) {
    const auto side = static_cast<Side>(direction);
    const SiteId near = board.SiteAt(site.cell + kTowards[side]);
    const Site& cell = board[near];
    const PortSet facing = 0xF << PortAt(Opposite(side), kMiddle);
    line_ends_.AddOn(cell, near, cell.ports & kMiddlePorts & facing);
    field_ends_.AddOn(cell, near, FieldEndsOf(cell) & facing);
    LookAround(board, near);
    list_lines_at(cell);
  }
  for (const FeatureId line : lines) {
    TraceLine(board, line);
    is_listed_[Index(line)] = false;
  }

  const TileType& type = board.TypeOf(site);
  for (int city = 0; city < type.city_count; ++city) TraceCity(board, board.FeatureIdOf(site.SegmentAt(city)));
  if (board.FaceOf(site).edges[kNorth] != Edge::kAbbey) return;
  for (const FeatureId line : std::span(lines).first(met)) {
    if (!board[line].Is(FeatureKind::kRoad)) TraceCity(board, line);
  }
  for (const Side side : kSides) {
    const Site& neighbour = board[site.Neighbour(side)];
    if (!board.TypeOf(neighbour).Has(Mark::kSharedEdge)) continue;
    const FeatureId city = board.FeatureIdOf(neighbour.SegmentAt(board.TypeOf(neighbour).sharing_city));
    TraceLine(board, city);
    TraceCity(board, city);
  }
}

// Lists the ends at a cell of the frontier afresh.
[[gnu::noinline]] void Layout::Revisit(const Board& board, SiteId id) {
  const Site& cell = board[id];
  line_ends_.RemoveAt(id, cell.ports & kMiddlePorts);
  field_ends_.RemoveAt(id, FieldEndsOf(cell));
  line_ends_.AddOn(cell, id, cell.ports & kMiddlePorts);
  field_ends_.AddOn(cell, id, FieldEndsOf(cell));
  LookAround(board, id);
  for (const Port port : Bits(cell.ports & kMiddlePorts)) TraceLine(board, board.FeatureIdOf(cell.Across(port)));
}

[[gnu::noinline]] void Layout::AddBridge(const Board& board, SegmentId bridge) {
  TraceLine(board, board.FeatureIdOf(bridge));
  for (const Port port : Bits(board.PortsOf(bridge))) {
    const SiteId beyond = board.SiteAt(board.SiteOf(bridge).cell + kTowards[SideOf(port)]);
    if (!board[beyond].HasTile()) Revisit(board, beyond);
  }
}

// Those that a tunnel or ferry may have joined or split. Some face no cell.
[[gnu::noinline]] void Layout::RetraceRoads(const Board& board) {
  for (const SiteId id : board.tiles()) {
    if (!board[id].flags.Has(SiteFlag::kLinked)) continue;
    board.ForEachSegmentOn(board[id], [&](SegmentId segment) {
      if (board.FeatureOf(segment).Is(FeatureKind::kRoad)) TraceLine(board, board.FeatureIdOf(segment));
    });
  }
}

[[gnu::noinline]] void Layout::Rebuild(const Board& board) {
  cities_ = completed_ = 0;
  lacks_bits_ = false;
  std::fill_n(cities_of_.begin(), board.SegmentCount(), 0);
  std::fill_n(open_cells_.begin(), board.SegmentCount(), kNoOpenCells);
  board.ForEachFeature([&](FeatureId id) { has_cities_[Index(id)] = board[id].members != Members{}; });
  board.ForEachSegmentOnBoard([&](SegmentId segment) {
    const FeatureId feature = board.FeatureIdOf(segment);
    merged_into_[Index(segment)] = static_cast<SegmentId>(feature);
    if (IsOpenCity(board[feature]) && cities_of_[Index(feature)] == 0) TraceCity(board, feature);
  });
  line_ends_.list.clear();
  field_ends_.list.clear();
  for (const SiteId id : std::span(board.frontier().site).first(board.frontier().size)) Revisit(board, id);
  RetraceRoads(board);
}

inline void Layout::Extend(const Board& board) {
  const std::span<const SiteId> added = board.tiles().subspan(tiles_);
  // Bridges over older tiles are new segments too.
  for (int segment = segments_; segment < board.SegmentCount(); ++segment) {
    merged_into_[segment] = static_cast<SegmentId>(board.FeatureIdOf(static_cast<SegmentId>(segment)));
    cities_of_[segment] = 0;
    has_cities_[segment] = false;
  }
  for (const SiteId id : added) MergeFields(board, board[id]);
  for (const int bit : Bits(completed_)) {
    if (!IsOpenCity(board[city_with_bit_[bit]])) TraceCity(board, city_with_bit_[bit]);
  }
  for (const SiteId id : added) AddTile(board, id);
  if (stamps_.bridges != board.stamps().bridges) ForEachNewBridge(board, [&](SegmentId id) { AddBridge(board, id); });
  if (stamps_.links != board.stamps().links) RetraceRoads(board);
}

CARCSIM_KERNEL void Layout::Follow(const State& state) {
  const Board& board = state.board;
  const bool extends = !lacks_bits_ && HasGrownInto(state);
  if (extends) Extend(board);
  // Which cities go without a bit must not depend on the boards seen before.
  if (!extends || lacks_bits_) Rebuild(board);
  stamps_ = board.stamps();
  tiles_ = board.tiles().size();
  sites_ = board.SiteCount();
  segments_ = board.SegmentCount();
  closed_cities_ = state.cities.count;
}

void Layout::CopyUsed(const Layout& other) {
  stamps_ = other.stamps_;
  tiles_ = other.tiles_;
  sites_ = other.sites_;
  segments_ = other.segments_;
  closed_cities_ = other.closed_cities_;
  cities_ = other.cities_;
  completed_ = other.completed_;
  lacks_bits_ = other.lacks_bits_;
  city_with_bit_ = other.city_with_bit_;
  for (Ends Layout::* const ends : {&Layout::line_ends_, &Layout::field_ends_}) {
    (this->*ends).list.CopyUsed((other.*ends).list);
    std::copy_n((other.*ends).places.begin(), sites_, (this->*ends).places.begin());
  }
  std::copy_n(other.beside_.begin(), sites_, beside_.begin());
  std::copy_n(other.open_cells_.begin(), segments_, open_cells_.begin());
  std::copy_n(other.cities_of_.begin(), segments_, cities_of_.begin());
  std::copy_n(other.has_cities_.begin(), segments_, has_cities_.begin());
  std::copy_n(other.merged_into_.begin(), segments_, merged_into_.begin());
}

}  // namespace carcsim::heuristic
