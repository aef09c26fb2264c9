// The map: tiles, their segments, the features these form, and the frontier. It knows no rules beyond what joins.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/base/byte_list.h"
#include "engine/base/fixed_list.h"
#include "engine/board/feature.h"
#include "engine/board/frontier.h"
#include "engine/tiles/tile_type.h"

namespace carcsim {

enum class SegmentId : uint16_t {};
inline constexpr SegmentId kNoSegment{0};
// A feature has the number of one of its segments, until it merges or splits.
enum class FeatureId : uint16_t {};
inline constexpr FeatureId kNoFeature{0};  // A free field that is nowhere.

inline constexpr int kMaxSegments = 4096;
inline constexpr int kMaxMonasteries = ByteList::kLimit;
inline constexpr int kMaxSites = 1 + kMaxTiles + Frontier::kSlots + 4 * kMaxMonasteries;

struct Segment {
  FeatureId feature;
  SegmentId next;  // A feature's segments form a ring.
  SiteId site;
  uint8_t index;  // On its tile; for a district or crown, which one; for a bridge, its north or east side.
  enum class Origin : uint8_t { kPrinted, kBridge, kStand } origin;
};

inline constexpr SegmentShape kBridgeShape = {.facts = {.open = 2, .segments = 1, .kind = FeatureKind::kRoad}};

// The first four close a cell to figures (BASE-5). kLinked is for a tile that Board::Link has reached.
// clang-format off
enum class SiteFlag : uint8_t {
  kInnerCell, kDragon, kInfected, kVodyanoy, kSafe, kCarcassonne, kWheel, kLinked, kHill, kVineyard,
};
// clang-format on

struct alignas(64) Site {
  static constexpr uint16_t kNoSlot = 0xFFFF;
  static constexpr EnumSet<SiteFlag, uint16_t> kClosing = {SiteFlag::kInnerCell, SiteFlag::kDragon, SiteFlag::kInfected,
                                                           SiteFlag::kVodyanoy};

  // By port, the segment that lies across it; in the fourth place of each side, the neighbour if it holds a tile.
  std::array<uint16_t, kPorts> across;
  ByteList monasteries;  // Those around, by their number on the board.
  Cell cell;
  PortSet ports, distinct_ports;  // As the neighbours' Face::Outlook has them.
  uint16_t slot;

  TileKind tile;  // kNoTile while empty; what follows is defined once it is not.
  SegmentId first_segment, bridge;
  uint8_t rotation;
  uint8_t road_number;  // In Feature::members, if it has several roads.
  uint8_t building;     // Its bit in Feature::buildings, plus 1; or 0.
  uint8_t figure_count;
  uint8_t carrier;  // Of the plague: its number plus 1; or 0.
  EnumSet<SiteFlag, uint16_t> flags;

  bool HasTile() const { return tile != kNoTile; }
  bool Closed() const { return flags.HasAny(kClosing); }
  Slot SlotOrVacant() const { return slot < Frontier::kVacantSlot ? slot : Frontier::kVacantSlot; }
  uint32_t BuildingBit() const { return (uint32_t{1} << building) >> 1; }
  SegmentId Across(Port port) const { return SegmentId{across[port]}; }
  SiteId Neighbour(Side side) const { return SiteId{across[4 * side + 3]}; }
  // A bit for each side without a neighbour.
  unsigned EmptySides() const {
    return (across[3] == 0) | (across[7] == 0) << 1 | (across[11] == 0) << 2 | (across[15] == 0) << 3;
  }
  SegmentId SegmentAt(int index) const { return static_cast<SegmentId>(Index(first_segment) + index); }
};
static_assert(sizeof(Site) == 64);

class Board {
 public:
  static constexpr int kMaxLinks = 64;  // Ferries, tunnels and shared edges.

  // Hashes of how it was built: of its tiles, of its bridges and stands, and of its tunnels and ferries.
  struct Stamps {
    uint64_t tiles, bridges, links;
    bool operator==(const Stamps&) const = default;
  };
  // What Stamps::tiles becomes by placing the tile of that site.
  static uint64_t StampWith(uint64_t stamp, const Site& site) {
    return StampWith(stamp, site.cell, Index(site.first_segment), site.tile, site.rotation);
  }
  // The same, for a tile that is yet to be placed.
  uint64_t StampAfter(SiteId id, TileKind tile, Rotation rotation) const {
    return StampWith(stamps_.tiles, (*this)[id].cell, SegmentCount(), tile, rotation);
  }

  // What Stamps::bridges becomes by adding that segment.
  static uint64_t StampWith(uint64_t stamp, const Segment& segment) {
    return Stamp(stamp, Index(segment.origin) << 28 | Index(segment.site) << 8 | segment.index);
  }

  // For a game of at most so many tiles.
  void Clear(const TileType* types, int tiles);
  // As assignment, but it touches only what is in use.
  void CopyUsed(const Board& other);

  Site& operator[](SiteId id) { return sites_[Index(id)]; }
  const Site& operator[](SiteId id) const { return sites_[Index(id)]; }
  const Segment& operator[](SegmentId id) const { return segments_[Index(id)]; }
  Feature& operator[](FeatureId id) { return features_[Index(id)]; }
  const Feature& operator[](FeatureId id) const { return features_[Index(id)]; }

  FeatureId IdOf(const Feature& feature) const { return static_cast<FeatureId>(&feature - features_.begin()); }
  FeatureId FeatureIdOf(SegmentId segment) const { return (*this)[segment].feature; }
  Feature& FeatureOf(SegmentId segment) { return (*this)[FeatureIdOf(segment)]; }
  const Feature& FeatureOf(SegmentId segment) const { return (*this)[FeatureIdOf(segment)]; }
  Site& SiteOf(SegmentId segment) { return (*this)[(*this)[segment].site]; }
  const Site& SiteOf(SegmentId segment) const { return (*this)[(*this)[segment].site]; }
  const TileType& TypeOf(const Site& site) const { return types_[Index(site.tile)]; }
  const Face& FaceOf(const Site& site) const { return TypeOf(site).faces[site.rotation]; }
  const SegmentShape& ShapeOf(SegmentId segment) const;
  PortSet PortsOf(SegmentId id) const { return ports_[Index(id)]; }

  // kNoSite, whose Site is empty, for a cell far from the map.
  SiteId SiteAt(Cell cell) const { return grid_[GridIndex(cell)]; }
  // kNoSite unless the cell holds a tile.
  SiteId TileAt(Cell cell) const { return (*this)[SiteAt(cell)].HasTile() ? SiteAt(cell) : kNoSite; }

  Stamps stamps() const { return stamps_; }
  const Frontier& frontier() const { return frontier_; }
  std::span<const SiteId> tiles() const { return {tiles_.begin(), tiles_.end()}; }  // In the order placed.
  SegmentId Monastery(int number) const { return monasteries_[number]; }
  int MonasteryCount() const { return monasteries_.size(); }
  int SegmentCount() const { return segments_.size(); }  // Including kNoSegment.
  int SiteCount() const { return sites_.size(); }        // Including kNoSite.
  SegmentId LinkOf(SegmentId segment) const;             // By Link; or kNoSegment.

  template <typename Visit>
  void ForEachSegment(FeatureId feature, Visit visit) const {
    const SegmentId first{static_cast<uint16_t>(feature)};
    SegmentId segment = first;
    do {
      visit(segment);
      segment = (*this)[segment].next;
    } while (segment != first);
  }
  template <typename Test>
  bool AnySegment(FeatureId feature, Test test) const {
    const SegmentId first{static_cast<uint16_t>(feature)};
    SegmentId segment = first;
    do {
      if (test(segment)) return true;
      segment = (*this)[segment].next;
    } while (segment != first);
    return false;
  }
  // The tile's printed segments, and its bridge.
  template <typename Visit>
  void ForEachSegmentOn(const Site& site, Visit visit) const {
    for (int index = 0; index < TypeOf(site).segment_count; ++index) visit(site.SegmentAt(index));
    if (site.bridge != kNoSegment) visit(site.bridge);
  }
  template <typename Visit>
  void ForEachTileInBlock(Cell centre, Visit visit) const {
    if (TileAt(centre) != kNoSite) visit((*this)[TileAt(centre)]);
    for (const Cell offset : kAround) {
      if (const SiteId near = TileAt(centre + offset); near != kNoSite) visit((*this)[near]);
    }
  }
  template <typename Visit>
  void ForEachSegmentOnBoard(Visit visit) const {
    for (int segment = 1, end = segments_.size(); segment < end; ++segment) visit(static_cast<SegmentId>(segment));
  }
  template <typename Visit>
  void ForEachFeature(Visit visit) const {
    for (int id = 1; id < segments_.size(); ++id) {
      if (Index(segments_[id].feature) == id) visit(segments_[id].feature);
    }
  }
  // The segments that touch this one across an edge, a tunnel or a ferry; some perhaps twice.
  template <typename Visit>
  void ForEachJoined(SegmentId segment, Visit visit) const {
    const Site& site = SiteOf(segment);
    // Where both halves of a side join the same two fields, the left stands for both.
    const PortSet ports = PortsOf(segment) & site.ports;
    const PortSet repeats = (ports << 1) & ~site.distinct_ports & kMiddlePorts << kRight;
    for (const Port port : Bits(ports & ~repeats)) visit(site.Across(port));
    if (!site.flags.Has(SiteFlag::kLinked)) return;
    if (const SegmentId linked = LinkOf(segment); linked != kNoSegment) visit(linked);
  }
  // The fields beside a city; some perhaps twice.
  template <typename Visit>
  void ForEachBorderingField(FeatureId city, Visit visit) const {
    ForEachSegment(city, [&](SegmentId id) {
      const Segment& segment = (*this)[id];
      const Site& site = (*this)[segment.site];
      for (const int field : Bits(TypeOf(site).segments[segment.index].borders)) {
        visit(FeatureIdOf(site.SegmentAt(field)));
      }
    });
  }

  // What a bridge on that tile adds to a road.
  Feature LoneBridge(SiteId id) const;
  // What one segment adds to its road, with only the ends that are still open.
  Feature UnjoinedRoad(SegmentId id) const;

  // Makes any cell ready for Place, as start tiles need.
  SiteId OpenCell(Cell cell);
  // The caller has checked that the tile fits. An abbey closes the roads and cities that it touches.
  void Place(SiteId id, TileKind tile, Rotation rotation);
  SegmentId AddBridge(SiteId id, Side end);
  // A place for figures that is on no tile's picture: a district or a crown.
  SegmentId AddStand(SiteId id, FeatureKind kind, int index);
  // Joins two roads that end in tunnel mouths or ferry landings, or the two cities of a shared edge.
  void Link(SegmentId a, SegmentId b);
  // Undoes Link by building that road again from its segments. The parts lose their figures and traits of play.
  void Unlink(SegmentId a);

 private:
  // Cells are found by their coordinates modulo 64, with linear probing, so the map may grow in any direction. A game
  // of many tiles has twice the rows.
  static constexpr int kGridWidth = 64, kSmallGrid = kGridWidth * kGridWidth;
  static_assert(kMaxSites < 2 * kSmallGrid);

  int GridIndex(Cell cell) const {
    int index = ((cell.x & (kGridWidth - 1)) + cell.y * kGridWidth) & grid_mask_;
    while (IsOtherCell(grid_[index], cell)) [[unlikely]]
      index = (index + 1) & grid_mask_;
    return index;
  }
  bool IsOtherCell(SiteId id, Cell cell) const {
    const uint64_t difference = std::bit_cast<uint32_t>((*this)[id].cell) ^ std::bit_cast<uint32_t>(cell);
    return difference * Index(id) != 0;
  }

  static uint64_t Stamp(uint64_t stamp, uint64_t change) {
    return std::rotl((stamp ^ change) * 0x9e3779b97f4a7c15, 29);
  }
  static uint64_t StampWith(uint64_t stamp, Cell cell, uint32_t first_segment, TileKind tile, Rotation rotation) {
    const uint32_t laid = first_segment << 16 | Index(tile) << 2 | rotation;
    return Stamp(stamp, uint64_t{std::bit_cast<uint32_t>(cell)} << 32 | laid);
  }
  SiteId EnsureSite(Cell cell);
  Slot EnsureSlot(SiteId id);
  void LeaveFrontier(Site& site);
  void AddSegments(SiteId id, const TileType& type);
  void ShowToNeighbours(SiteId id, const TileType& type);
  void AddMonastery(const Site& site, SegmentId monastery);
  SegmentId AddSegment(SiteId id, int index, Segment::Origin origin);
  FeatureId Merge(SegmentId a, SegmentId b);

  struct SegmentPair {
    SegmentId a, b;
  };

  const TileType* types_;
  Stamps stamps_;
  int32_t city_tiles_, road_tiles_;  // Those that have a number.
  int32_t grid_mask_;
  FixedList<SegmentPair, kMaxLinks> links_;
  FixedList<SegmentId, kMaxMonasteries> monasteries_;
  FixedList<SiteId, kMaxTiles> tiles_;
  Frontier frontier_;
  std::array<SiteId, 2 * kSmallGrid> grid_;
  FixedList<Site, kMaxSites> sites_;
  FixedList<Segment, kMaxSegments> segments_;
  std::array<PortSet, kMaxSegments + kMaxSegmentsOnTile> ports_;  // By segment.
  FixedList<Feature, kMaxSegments> features_;
};

}  // namespace carcsim
