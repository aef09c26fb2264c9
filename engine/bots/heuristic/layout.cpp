#include "engine/bots/heuristic/layout.h"

#include <algorithm>
#include <cstring>

#include "engine/base/kernel.h"

namespace carcsim::heuristic {
namespace {

template <typename List, typename Test>
void KeepIf(List& list, Test test) {
  int kept = 0;
  for (const auto item : list) {
    list[kept] = item;
    kept += test(item);
  }
  list.resize(kept);
}

template <typename Ends>
void RemoveEndsAt(SiteId site, Ends& ends) {
  const auto is_there = [site](Layout::End end) { return end.site == site; };
  for (auto* end = std::find_if(ends.begin(), ends.end(), is_there); end != ends.end();
       end = std::find_if(end, ends.end(), is_there)) {
    *end = ends.back();
    ends.resize(ends.size() - 1);
  }
}

// The last four features that were added.
class RecentFeatures {
 public:
  // Says whether it was new.
  bool Add(FeatureId id) {
    constexpr uint64_t kLowest = 0x0001'0001'0001'0001;
    const uint64_t differences = ids_ ^ (Index(id) * kLowest);
    ids_ = ids_ << 16 | Index(id);
    return ((differences - kLowest) & kLowest << 15) == 0;
  }

 private:
  uint64_t ids_;
};

}  // namespace

inline bool Layout::HasGrownInto(const State& state) const {
  const Board& board = state.board;
  if (tiles_ > board.tiles().size() || closed_cities_ > state.cities.count) return false;
  uint64_t stamp = stamps_.tiles;
  for (const SiteId id : board.tiles().subspan(tiles_)) stamp = Board::StampWith(stamp, board[id]);
  return stamp == board.stamps().tiles;
}

inline void Layout::AddTile(const Board& board, const Site& site) {
#pragma GCC unroll 4
  for (int direction = 0; direction < 4; ++direction) {
    const SiteId id = board.SiteAt(site.cell + kTowards[direction]);
    const PortSet open_ports = board[id].HasTile() ? 0 : board[id].distinct_ports;
    const auto add = [&, side = Opposite(static_cast<Side>(direction))](auto& ends, Lane lane) {
      const Port port = PortAt(side, lane);
      ends.PushIf((open_ports >> port) & 1, {board[id].Across(port), id});
    };
    add(line_ends_, kMiddle);
    add(field_ends_, kLeft);
    add(field_ends_, kRight);
  }
  const TileType& type = board.TypeOf(site);
  for (int city = 0; city < type.city_count; ++city) {
    for (const int field : Bits(type.segments[city].borders))
      borders_.push_back({site.SegmentAt(city), site.SegmentAt(field)});
  }
}

inline void Layout::TraceLines(const Board& board, const Chances& chances) {
  std::array<RecentFeatures, Frontier::kSlots> facing;
  std::fill_n(facing.begin(), board.frontier().size, RecentFeatures{});
  int lines = 0, cells = 0;
  for (const auto [segment, site] : line_ends_) {
    const FeatureId line = board.FeatureIdOf(segment);
    const uint16_t slot = board[site].slot;
    const FeatureKind kind = board[line].kind;
    const Needs needs = NeedsAt(board.frontier(), slot);
    open_cells_[cells] = {line, slot, kind, needs};
    const bool is_other_cell = facing[slot].Add(line);
    cells += is_other_cell;
    Outline& outline = outlines_[Index(line)];
    outline.cells += chances.OfCell(kind, needs) * is_other_cell;
    lines_[lines] = line;
    lines += outline.ends++ == 0;
  }
  lines_.resize(lines);
  open_cells_.resize(cells);
}

inline void Layout::TraceBorders(const Board& board) {
  CitySet next = 1;
  for (const Border border : borders_) {
    const FeatureId city = board.FeatureIdOf(border.city);
    CitySet& own = outlines_[Index(city)].cities;
    const CitySet fresh = next & -CitySet{own == 0};
    cities_[std::countr_zero(next)] = city;
    own |= fresh;
    next += fresh;
    outlines_[Index(board.FeatureIdOf(border.field))].cities |= own;
  }
}

CARCSIM_KERNEL void Layout::Trace(const State& state, const Chances& chances) {
  const Board& board = state.board;
  if (!HasGrownInto(state)) {
    tiles_ = closed_cities_ = 0;
    line_ends_.clear();
    field_ends_.clear();
    borders_.clear();
  }
  for (const SiteId id : board.tiles().subspan(tiles_)) {
    if (tiles_ > 0) {
      RemoveEndsAt(id, line_ends_);
      RemoveEndsAt(id, field_ends_);
    }
    AddTile(board, board[id]);
  }
  if (closed_cities_ != state.cities.count || tiles_ == 0) {
    KeepIf(borders_, [&](Border border) { return !board.FeatureOf(border.city).Has(Trait::kClosed); });
  }
  stamps_ = board.stamps();
  tiles_ = board.tiles().size();
  closed_cities_ = state.cities.count;
  std::memset(static_cast<void*>(outlines_.data()), 0, board.SegmentCount() * sizeof(Outline));
  TraceLines(board, chances);
  TraceBorders(board);
}

void Layout::SumHurdles(const Chances& chances) {
  for (const FeatureId line : lines_) outlines_[Index(line)].cells = {};
  for (const OpenCell& cell : open_cells_) outlines_[Index(cell.line)].cells += chances.OfCell(cell.kind, cell.needs);
}

}  // namespace carcsim::heuristic
