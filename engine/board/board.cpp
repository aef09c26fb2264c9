#include "engine/board/board.h"

#include <algorithm>
#include <cassert>
#include <cstring>
#include <utility>

#include "engine/base/kernel.h"

namespace carcsim {
namespace {

constexpr int kNoMember = Members::kCapacity;
constexpr std::array<Members, kNoMember + 1> kSingleMember = [] {
  std::array<Members, kNoMember + 1> sets{};
  for (int number = 0; number < kNoMember; ++number) sets[number].Add(number);
  return sets;
}();

constexpr SegmentShape kStandShape = {};
constexpr Site kEmptySite = {.slot = Site::kNoSlot, .tile = kNoTile};

// A road of one segment on that tile.
Feature LoneRoad(const FeatureFacts& facts, const Site& site, const TileType& type) {
  const bool is_plain = type.RoadCount() + (site.bridge != kNoSegment) <= 1;
  Feature road = {facts, {}, kSingleMember[is_plain ? kNoMember : site.road_number]};
  road.plain_tiles = is_plain;
  road.buildings = site.BuildingBit();
  return road;
}

}  // namespace

void Board::Clear(const TileType* types, int tiles) {
  types_ = types;
  grid_mask_ = (3 * tiles + 4 * kMaxMonasteries < kSmallGrid ? kSmallGrid : 2 * kSmallGrid) - 1;
  stamps_ = {1, 1, 1};
  city_tiles_ = road_tiles_ = 0;
  links_.clear();
  monasteries_.clear();
  tiles_.clear();
  frontier_.Clear();
  std::fill_n(grid_.begin(), grid_mask_ + 1, kNoSite);
  sites_.clear();
  sites_.push_back(kEmptySite);
  segments_.clear();
  segments_.push_back({});
  ports_[Index(kNoSegment)] = 0;
  features_.clear();
  features_.push_back({{.open = 1, .segments = 1, .kind = FeatureKind::kField}});
}

void Board::CopyUsed(const Board& other) {
  types_ = other.types_;
  stamps_ = other.stamps_;
  city_tiles_ = other.city_tiles_;
  road_tiles_ = other.road_tiles_;
  links_ = other.links_;
  monasteries_.CopyUsed(other.monasteries_);
  tiles_.CopyUsed(other.tiles_);
  frontier_.CopyUsed(other.frontier_);
  grid_mask_ = other.grid_mask_;
  std::copy_n(other.grid_.begin(), grid_mask_ + 1, grid_.begin());
  sites_.CopyUsed(other.sites_);
  segments_.CopyUsed(other.segments_);
  std::copy_n(other.ports_.begin(), segments_.size(), ports_.begin());
  features_.CopyUsed(other.features_);
}

const SegmentShape& Board::ShapeOf(SegmentId id) const {
  const Segment& segment = (*this)[id];
  if (segment.origin == Segment::Origin::kPrinted) return TypeOf((*this)[segment.site]).segments[segment.index];
  return segment.origin == Segment::Origin::kBridge ? kBridgeShape : kStandShape;
}

SegmentId Board::LinkOf(SegmentId segment) const {
  for (const auto& [a, b] : links_) {
    if (a == segment) return b;
    if (b == segment) return a;
  }
  return kNoSegment;
}

// These two run four times a tile and go either way at random, so they are written without branches.
inline SiteId Board::EnsureSite(Cell cell) {
  SiteId& entry = grid_[GridIndex(cell)];
  const int count = sites_.size();
  const int is_new = entry == kNoSite;
  sites_[count] = kEmptySite;
  sites_[count].cell = cell;
  sites_.resize(count + is_new);
  return entry = static_cast<SiteId>(Index(entry) | (count & -is_new));
}

inline Slot Board::EnsureSlot(SiteId id) {
  Site& site = (*this)[id];
  const int is_new = site.slot == Site::kNoSlot;
  const Slot slot = site.slot & (frontier_.size | (is_new - 1));
  frontier_.need[frontier_.size] = frontier_.fixed[frontier_.size] = 0;
  frontier_.size += is_new;
  frontier_.site[slot] = id;
  return site.slot = slot;
}

SiteId Board::OpenCell(Cell cell) {
  const SiteId id = EnsureSite(cell);
  EnsureSlot(id);
  return id;
}

inline void Board::LeaveFrontier(Site& site) {
  const Slot slot = site.slot, last = --frontier_.size;
  frontier_.need[slot] = frontier_.need[last];
  frontier_.fixed[slot] = frontier_.fixed[last];
  frontier_.site[slot] = frontier_.site[last];
  (*this)[frontier_.site[slot]].slot = slot;
  site.slot = Frontier::kSpareSlot;
}

inline void Board::AddSegments(SiteId id, const TileType& type) {
  Site& site = (*this)[id];
  const int first = segments_.size();
  site.first_segment = static_cast<SegmentId>(first);
  site.road_number = road_tiles_;
  const bool numbers_cities = type.city_count > 1, numbers_roads = type.RoadCount() > 1;
  const std::array<int, 3> member_by_kind = {numbers_cities ? city_tiles_ : kNoMember,
                                             numbers_roads ? road_tiles_ : kNoMember, kNoMember};
  const unsigned plain_kinds = !numbers_cities << Index(FeatureKind::kCity) | !numbers_roads
                                                                                  << Index(FeatureKind::kRoad);
  city_tiles_ += numbers_cities;
  road_tiles_ += numbers_roads;
  std::memcpy(&ports_[first], &type.faces[site.rotation].ports_of, sizeof(Face::ports_of));
  const int count = type.segment_count;
  for (int index = 0; index < count; ++index) {
    const auto number = static_cast<uint16_t>(first + index);
    const FeatureFacts& facts = type.segments[index].facts;
    segments_[number] = {FeatureId{number}, SegmentId{number}, id, uint8_t(index), Segment::Origin::kPrinted};
    Feature& feature = features_[number];
    static_cast<FeatureFacts&>(feature) = facts;
    feature.plain_tiles = (plain_kinds >> Index(facts.kind)) & 1;
    feature.figures = {};
    feature.members = kSingleMember[member_by_kind[std::min(Index(facts.kind), 2)]];
  }
  segments_.resize(first + count);
  features_.resize(first + count);
}

inline void Board::ShowToNeighbours(SiteId id, const TileType& type) {
  const Site& site = (*this)[id];
  const Face& face = type.faces[site.rotation];
  const Pattern seen = std::rotl(type.patterns[site.rotation], 4);
  const uint64_t first_in_each_lane = Index(site.first_segment) * uint64_t{0x0001'0001'0001};
  const Cell cell = site.cell;
#pragma GCC unroll 4
  for (int direction = 0; direction < 4; ++direction) {
    const auto side = static_cast<Side>(direction);
    const SiteId neighbour_id = EnsureSite(cell + kTowards[side]);
    const Slot slot = EnsureSlot(neighbour_id);
    frontier_.need[slot] |= seen & MaskOf(Opposite(side));
    frontier_.fixed[slot] |= MaskOf(Opposite(side));
    const Face::Outlook& outlook = face.outlook[side];
    const uint64_t lanes = ((outlook.segments + first_in_each_lane) & outlook.present) | uint64_t(Index(id)) << 48;
    Site& neighbour = (*this)[neighbour_id];
    std::memcpy(&neighbour.across[PortAt(Opposite(side), kMiddle)], &lanes, sizeof(lanes));
    neighbour.ports |= outlook.ports;
    neighbour.distinct_ports |= outlook.distinct_ports;
  }
}

// The smaller feature's segments are renamed, so finding a segment's feature is one read.
inline FeatureId Board::Merge(SegmentId a, SegmentId b) {
  int kept = Index(FeatureIdOf(a)), gone = Index(FeatureIdOf(b));
  if (kept == gone) return static_cast<FeatureId>(kept);
  const int exchange = (kept ^ gone) & -int{features_[kept].segments < features_[gone].segments};
  kept ^= exchange;
  gone ^= exchange;
  features_[kept].Absorb(features_[gone]);
  const auto id = static_cast<FeatureId>(kept);
  ForEachSegment(static_cast<FeatureId>(gone), [&](SegmentId segment) { segments_[Index(segment)].feature = id; });
  std::swap(segments_[kept].next, segments_[gone].next);
  return id;
}

void Board::AddMonastery(const Site& site, SegmentId monastery) {
  Feature& feature = FeatureOf(monastery);
  for (const Cell offset : kAround) {
    Site& near = (*this)[EnsureSite(site.cell + offset)];
    near.monasteries.Add(monasteries_.size());
    feature.open -= near.HasTile();
    feature.buildings |= near.BuildingBit();
  }
  monasteries_.push_back(monastery);
}

CARCSIM_KERNEL void Board::Place(SiteId id, TileKind tile, Rotation rotation) {
  const TileType& type = types_[Index(tile)];
  const Face& face = type.faces[rotation];
  Site& site = (*this)[id];
  assert(!site.HasTile() && site.slot < frontier_.size && rotation >= 0 && rotation < kRotations);
  site.tile = tile;
  site.rotation = rotation;
  tiles_.push_back(id);
  LeaveFrontier(site);
  AddSegments(id, type);
  stamps_.tiles = StampWith(stamps_.tiles, site);
  ShowToNeighbours(id, type);
  const PortSet meeting = face.ports & site.ports, distinct = meeting & (face.distinct_ports | site.distinct_ports);
  const PortSet whole_sides = (meeting & ~distinct) >> 1;  // Left halves that stand for their right halves too.
  for (const Port port : Bits(distinct)) {
    (*this)[Merge(site.Across(port), site.SegmentAt(face.segment_at[port]))].open -= 2 << ((whole_sides >> port) & 1);
  }
  for (const int number : site.monasteries) --FeatureOf(monasteries_[number]).open;
  if (!type.Has(Mark::kMonastery)) return;
  AddMonastery(site, site.SegmentAt(type.MonasteryIndex()));
  if (face.edges[kNorth] != Edge::kAbbey) return;
  for (const Port port : Bits(site.ports)) --FeatureOf(site.Across(port)).open;
}

SegmentId Board::AddSegment(SiteId id, int index, Segment::Origin origin) {
  const auto number = static_cast<uint16_t>(segments_.size());
  segments_.push_back({FeatureId{number}, SegmentId{number}, id, uint8_t(index), origin});
  features_.push_back({});
  ports_[number] = origin == Segment::Origin::kBridge ? 0x0101 << PortAt(static_cast<Side>(index), kMiddle) : 0;
  stamps_.bridges = StampWith(stamps_.bridges, segments_.back());
  return SegmentId{number};
}

Feature Board::LoneBridge(SiteId id) const { return LoneRoad(kBridgeShape.facts, (*this)[id], TypeOf((*this)[id])); }

Feature Board::UnjoinedRoad(SegmentId id) const {
  const Site& site = SiteOf(id);
  Feature road = LoneRoad(ShapeOf(id).facts, site, TypeOf(site));
  for (const Port port : Bits(PortsOf(id))) road.open -= site.Neighbour(SideOf(port)) != kNoSite;
  road.open -= ShapeOf(id).marks.Has(SegmentMark::kTunnelMouth) && LinkOf(id) != kNoSegment;
  return road;
}

SegmentId Board::AddBridge(SiteId id, Side end) {
  Site& site = (*this)[id];
  assert(site.HasTile() && site.bridge == kNoSegment);
  site.bridge = AddSegment(id, end & 1, Segment::Origin::kBridge);
  if (const TileType& type = TypeOf(site); type.RoadCount() == 1) {
    Feature& road = FeatureOf(site.SegmentAt(type.city_count));
    --road.plain_tiles;
    road.members.Add(site.road_number = road_tiles_++);
  }
  FeatureOf(site.bridge) = LoneBridge(id);
  for (const Side side : {end, Opposite(end)}) {
    const Port port = PortAt(Opposite(side), kMiddle);
    Site& beyond = (*this)[SiteAt(site.cell + kTowards[side])];
    beyond.across[port] = Index(site.bridge);
    beyond.ports |= 1 << port;
    beyond.distinct_ports |= 1 << port;
    frontier_.need[beyond.slot] |= PatternOf(Edge::kRoad, Opposite(side));
    if (beyond.HasTile()) (*this)[Merge(site.Across(PortAt(side, kMiddle)), site.bridge)].open -= 2;
  }
  return site.bridge;
}

SegmentId Board::AddStand(SiteId id, FeatureKind kind, int index) {
  const SegmentId stand = AddSegment(id, index, Segment::Origin::kStand);
  FeatureOf(stand) = {{.open = 1, .segments = 1, .kind = kind}};
  return stand;
}

void Board::Link(SegmentId a, SegmentId b) {
  links_.push_back({a, b});
  stamps_.links = Stamp(stamps_.links, Index(a) << 16 | Index(b));
  for (const SegmentId end : {a, b}) SiteOf(end).flags.Add(SiteFlag::kLinked);
  const bool closes_mouths = ShapeOf(a).marks.Has(SegmentMark::kTunnelMouth);
  (*this)[Merge(a, b)].open -= 2 * closes_mouths;
}

void Board::Unlink(SegmentId a) {
  stamps_.links = Stamp(stamps_.links, Index(a));
  for (int i = links_.size() - 1; i >= 0; --i) {
    if (links_[i].a == a || links_[i].b == a) links_.Erase(i);
  }
  FixedList<SegmentId, kMaxSegments> parts;
  ForEachSegment(FeatureIdOf(a), [&](SegmentId segment) { parts.push_back(segment); });
  for (const SegmentId segment : parts) {
    segments_[Index(segment)].feature = static_cast<FeatureId>(segment);
    segments_[Index(segment)].next = segment;
    FeatureOf(segment) = UnjoinedRoad(segment);
  }
  for (const SegmentId segment : parts) ForEachJoined(segment, [&](SegmentId other) { Merge(segment, other); });
}

}  // namespace carcsim
