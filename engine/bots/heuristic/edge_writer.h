// Fills the arrays of edge_values.h from the judge's terms and notes, for the tile in hand.
//
// Unless the survey counts cities, what is small beside a barn's pay is left out: free fields, the lines that the tile
// cannot complete unless they are the player's own, and rivals' farms in the next cells.
//
// The order of the layout's ends must not show, so where two can write to one lane they only add, or take the larger.
#pragma once

#include <optional>

#include "engine/bots/heuristic/action_outlook.h"
#include "engine/bots/heuristic/claims.h"
#include "engine/bots/heuristic/edge_values.h"

namespace carcsim::heuristic {

// What lasts from one estimate to the next, so that none has to allocate or to clear more than it used.
struct EdgeArrays {
  static constexpr int kMaxBlocks = Frontier::kSlots / kCellsInBlock;

  // What an estimate has found out about a cell of the frontier.
  struct CellMarks {
    uint16_t lane;   // In `blocks`, whose first takes what is written for the cells where the tile does not fit.
    uint16_t shown;  // Bit 4 * side + Edge: whether the tile can lie on that side and show that edge to this cell.
    std::array<uint8_t, 2> holders;  // The one occupied line, and field, that faces it; or kSeveralHolders.
    uint16_t unused;
  };

  EdgeArrays() { blocks[0] = {}; }
  std::span<const CellBlock> used() const {
    return {&blocks[1], size_t(sites.size() + kCellsInBlock - 1) / kCellsInBlock};
  }

  std::array<CellBlock, 1 + kMaxBlocks> blocks;
  FixedList<SiteId, Frontier::kSlots> sites;             // Where the tile fits, lane by lane.
  std::array<ActionOutlook, Frontier::kSlots> outlooks;  // Of those. Defined if Hand::has_outlook.
  // These two are all 0 between estimates.
  std::array<CellMarks, kMaxSites> marks{};
  std::array<uint8_t, kMaxSegments> holder_numbers{};  // By FeatureId.
};

class EdgeWriter {
 public:
  EdgeWriter(EdgeArrays& arrays, Survey& survey, const Claims& claims, const Hand& hand)
      : arrays_(arrays),
        survey_(survey),
        claims_(claims),
        hand_(hand),
        judge_(survey.judge()),
        chances_(judge_.chances()),
        layout_(survey.layout()),
        state_(judge_.state()),
        board_(state_.board),
        type_(state_.Tile()) {}

  // Rotations that give the same picture count once.
  void Write(const Placements& placements);
  TileValues ValuesOfTile() const;

 private:
  using End = Layout::End;
  using EndList = FixedList<End, Layout::kMaxEnds>;

  // An occupied road, city or field, as it counts for one more follower that may be joined to it.
  struct Holder {
    FeatureId id;
    int16_t my_gain, my_loss;         // If that is this player's; a rival's. Neither is below 0.
    int16_t is_mine, is_rivals;       // All ones if this player leads alone; if a rival does.
    int16_t city_stake, growth, pig;  // Of a field. The last is what the pig there would add to Hand::without_figure.
    bool is_minor;                    // Whether a tile beside the cells that it faces need not know of it.
  };
  static constexpr uint8_t kSeveralHolders = 0xFF;

  // A cell's place in the arrays.
  struct CellLane {
    CellBlock& block;
    size_t index;

    int16_t& operator()(Lanes CellBlock::* lanes) const { return (block.*lanes)[index]; }
    int16_t& operator[](Lanes& lanes) const { return lanes[index]; }
    // A bit for each rotation that fits, with a bridge or without.
    int Rotations() const { return (block.fits[index] | block.fits[index] >> kRotations) & 15; }
  };

  // From the judge's units to those of the arrays.
  static constexpr int kMaxRough = 8000;  // So that a few can be added.
  static int16_t Rough(int value) { return std::clamp(value >> kRoughShift, -kMaxRough, kMaxRough); }
  static int16_t RoughShare(int share) { return std::clamp(share, 1 - 4 * kOne, 4 * kOne - 1) * (1 << kShareShift); }
  static void Raise(int16_t& highest, int16_t value) { highest = std::max(highest, value); }

  // Sets of the bits of CellMarks::shown.
  static constexpr uint16_t kAnyEdge = 0xFFFF,
                            kFieldEdges = 0x1111 << Index(Edge::kField) | 0x1111 << Index(Edge::kRoad);
  static constexpr Edge EdgeFor(FeatureKind line) { return line == FeatureKind::kCity ? Edge::kCity : Edge::kRoad; }

  // For each set of rotations, the union of of(rotation).
  template <typename Of>
  static std::array<uint16_t, 16> BySetOfRotations(Of of) {
    std::array<uint16_t, 16> unions;
    unions[0] = 0;
#pragma GCC unroll 4
    for (Rotation rotation = 0; rotation < kRotations; ++rotation) {
      const uint16_t bits = of(rotation);
#pragma GCC unroll 8
      for (int others = 0; others < 1 << rotation; ++others) unions[others | 1 << rotation] = unions[others] | bits;
    }
    return unions;
  }

  EdgeArrays::CellMarks& MarksOf(SiteId site) const { return arrays_.marks[Index(site)]; }
  CellLane LaneAt(size_t number) const { return {arrays_.blocks[number / kCellsInBlock], number % kCellsInBlock}; }
  CellLane LaneOf(SiteId site) const { return LaneAt(MarksOf(site).lane); }
  bool Fits(SiteId site) const { return MarksOf(site).lane != 0; }
  // Not 0 if the tile fits there, or beside it.
  uint64_t FitsNear(SiteId site) const { return static_cast<uint32_t>(std::bit_cast<uint64_t>(MarksOf(site))); }
  Needs NeedsOfCell(SiteId site) const { return layout_.BesideOf(site).own_needs; }
  // In `holders_`, or 0 for a feature that is not among them.
  int HolderNumberOf(const End& end) const { return arrays_.holder_numbers[Index(board_.FeatureIdOf(end.segment))]; }
  bool IsMinor(FeatureId id) const { return holders_[arrays_.holder_numbers[Index(id)]].is_minor; }
  bool HasLine(FeatureKind kind) const {
    return (kind == FeatureKind::kCity ? type_.city_count : type_.RoadCount()) > 0;
  }

  // Calls visit(lane, side, edge, needs) for each of `edges` that the tile can show to the cell: with the lane of the
  // cell where it would lie, the side that this is on, and the needs that the first cell would then have.
  template <typename Visit>
  void ForEachEdgeShown(SiteId site, uint16_t edges, Visit visit) const {
    const Needs needs = NeedsOfCell(site);
    for (const int bit : Bits(MarksOf(site).shown & edges)) {
      const auto side = static_cast<Side>(bit / 4);
      const auto edge = static_cast<Edge>(bit % 4);
      const CellLane lane = LaneOf(layout_.BesideOf(site).sites[side]);
      visit(lane, side, edge, static_cast<Needs>((needs & ~MaskOf(side)) | PatternOf(edge, side)));
    }
  }
  void FindOccupied(std::span<const End> ends, EndList& found) const;
  void MarkHolder(SiteId site, int which, uint8_t number);
  static void WriteContest(CellLane lane, ContestLanes& contest, const Holder& holder, int chance);

  // edge_writer.cpp
  void OpenBlock(CellBlock& block) const;
  [[gnu::noinline]] void ListCells(const Placements& placements);
  int GainByAnEdge(FeatureId field);
  void Describe(FeatureId id, Holder& holder);
  [[gnu::noinline]] void ListHolders();
  [[gnu::noinline]] void WriteOutlooks();
  void WriteRoses();

  // edge_writer_lines.cpp
  void WriteCosts(CellBlock& block, std::span<const SiteId> sites);
  void FindLineEnds(EndList& free, EndList& occupied) const;
  void FindFinishable(EndList& found) const;
  [[gnu::noinline]] void WriteNarrowing(SiteId site, FeatureId id);
  int MeetingsAt(const End& end, FeatureId line) const;
  [[gnu::noinline]] int FinishBonus(SiteId site, FeatureId id);
  void WritePoints(const End& end, FeatureId id, int meetings, int tiles, int bonus);
  void WriteRivalsFinish(const End& end);
  void WriteFreeLine(const End& end);
  void WriteOccupiedLine(const End& end);
  [[gnu::noinline]] void WriteLines();

  // edge_writer_fields.cpp
  void WriteFarm(const End& end);
  void WriteBesideFarm(const End& end);
  void WriteFreeField(const End& end);
  [[gnu::noinline]] void WriteFields();
  void WriteThreat(SiteId site, FeatureId one, PortSet one_ports, FeatureId other, PortSet other_ports);
  [[gnu::noinline]] void WriteThreats();
  [[gnu::noinline]] void WriteBarns();

  // edge_writer_monasteries.cpp
  [[gnu::noinline]] void WriteMonks();
  [[gnu::noinline]] void WriteMonasteries();

  EdgeArrays& arrays_;
  Survey& survey_;
  const Claims& claims_;
  const Hand& hand_;
  const Judge& judge_;
  const Chances& chances_;
  const Layout& layout_;
  const State& state_;
  const Board& board_;
  const TileType& type_;

  FixedList<Holder, kFigureNumbers> holders_;         // From 1 on.
  FixedList<SiteId, Frontier::kSlots + 1> disputed_;  // The cells that several of their lines, or fields, face.
  bool has_occupied_lines_ = false;
  int pig_cost_ = 0;
  std::array<std::optional<int>, 2> plain_bonus_;  // By FeatureKind: what completing any free line brings.
};

// Those of occupied features, where the tile fits or beside such a cell.
inline void EdgeWriter::FindOccupied(std::span<const End> ends, EndList& found) const {
  EndList::Appender list(found);
  for (const End& end : ends) list.PushIf(HolderNumberOf(end) * FitsNear(end.site) != 0, end);
}

// `which` is 0 for a line and 1 for a field.
inline void EdgeWriter::MarkHolder(SiteId site, int which, uint8_t number) {
  uint8_t& holder = MarksOf(site).holders[which];
  const bool is_second = (holder != 0) & (holder != number) & (holder != kSeveralHolders);
  disputed_.PushIf(is_second & (MarksOf(site).holders[1 - which] != kSeveralHolders), site);
  holder = (holder == 0 ? number : holder) | -int{is_second};
}

// `chance` is that of a tile which joins the holder to the feature that leaves the tile in `lane`.
inline void EdgeWriter::WriteContest(CellLane lane, ContestLanes& contest, const Holder& holder, int chance) {
  Raise(lane[contest.my_gain], Scale(holder.my_gain, chance));
  Raise(lane[contest.my_loss], Scale(holder.my_loss, chance));
  const int16_t rough_chance = std::min(chance, kOne - 1) << kChanceShift;
  Raise(lane[contest.mine], rough_chance & holder.is_mine);
  Raise(lane[contest.rivals], rough_chance & holder.is_rivals);
}

}  // namespace carcsim::heuristic
