// The oracle for everything that the board keeps up incrementally. It looks only at which tile lies where, and at
// bridges and links, and shares no logic with board.cpp.

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "engine/game/audit.h"

namespace carcsim {
namespace {

struct RebuiltFeature {
  int open = 0, segments = 0, pennants = 0, goods = 0;
  uint32_t buildings = 0;
  EnumSet<Trait, uint16_t> traits;
  FigureSet figures;
  int tiles = 0;
  SiteId last_tile = kNoSite;
  int cities = 0, castles = 0, besieged = 0;
  bool borders_carcassonne = false;
};

class Rebuild {
 public:
  explicit Rebuild(const State& state)
      : state_(state), board_(state.board), parents_(board_.SegmentCount()), features_(board_.SegmentCount()) {
    std::iota(parents_.begin(), parents_.end(), 0);
    for (const SiteId id : board_.tiles()) JoinAcrossEdges(board_[id]);
    board_.ForEachSegmentOnBoard([&](SegmentId segment) {
      if (board_.LinkOf(segment) != kNoSegment) parents_[Root(segment)] = Root(board_.LinkOf(segment));
    });
    for (const SiteId id : board_.tiles()) board_.ForEachSegmentOn(board_[id], [&](SegmentId on) { AddUp(id, on); });
    for (const Figure figure : state.figures.on_board) Of(state.figures.At(figure)).figures |= FigureSet(figure);
    if (state.mage_witch.mage != kNoSegment) Of(state.mage_witch.mage).traits.Add(Trait::kMage);
    if (state.mage_witch.witch != kNoSegment) Of(state.mage_witch.witch).traits.Add(Trait::kWitch);
    CountCitiesOfFields();
  }

  std::string Difference() {
    for (int number = 1; number < board_.SegmentCount(); ++number) {
      const auto segment = static_cast<SegmentId>(number);
      if (board_[segment].origin == Segment::Origin::kStand) continue;
      if (const char* what = DifferenceAt(segment)) {
        const Cell cell = board_.SiteOf(segment).cell;
        return fmt::format("segment {} at {},{} differs from a rebuild in its {}", board_[segment].index, cell.x,
                           cell.y, what);
      }
    }
    return FrontierDifference();
  }

 private:
  int Root(SegmentId segment) {
    int at = Index(segment);
    while (parents_[at] != at) at = parents_[at] = parents_[parents_[at]];
    return at;
  }
  RebuiltFeature& Of(SegmentId segment) { return features_[Root(segment)]; }
  const Site& Beside(const Site& site, Side side) const { return board_[board_.TileAt(site.cell + kTowards[side])]; }

  SegmentId SegmentAt(const Site& site, Port port) const {
    if (!site.HasTile()) return kNoSegment;
    if (site.bridge != kNoSegment && ((board_.PortsOf(site.bridge) >> port) & 1)) return site.bridge;
    const Face& face = board_.FaceOf(site);
    return (face.ports >> port) & 1 ? site.SegmentAt(face.segment_at[port]) : kNoSegment;
  }

  Edge EdgeAt(const Site& site, Side side) const {
    const bool bridged = site.bridge != kNoSegment && SegmentAt(site, PortAt(side, kMiddle)) == site.bridge;
    return bridged ? Edge::kRoad : board_.FaceOf(site).edges[side];
  }

  void JoinAcrossEdges(const Site& site) {
    for (const Side side : {kEast, kSouth}) {
      const Site& neighbour = Beside(site, side);
      for (const auto& [mine, theirs] : {std::pair{kMiddle, kMiddle}, {kLeft, kRight}, {kRight, kLeft}}) {
        const SegmentId a = SegmentAt(site, PortAt(side, mine)),
                        b = SegmentAt(neighbour, PortAt(Opposite(side), theirs));
        if (a != kNoSegment && b != kNoSegment) parents_[Root(a)] = Root(b);
      }
    }
  }

  void AddUp(SiteId id, SegmentId segment) {
    const Site& site = board_[id];
    const SegmentShape& shape = board_.ShapeOf(segment);
    RebuiltFeature& feature = Of(segment);
    ++feature.segments;
    feature.tiles += std::exchange(feature.last_tile, id) != id;
    feature.pennants += shape.facts.pennants;
    feature.goods += shape.facts.goods;
    feature.traits = feature.traits | shape.facts.traits;
    feature.buildings |= (1U << site.building) >> 1;
    feature.borders_carcassonne |= shape.marks.Has(SegmentMark::kBordersCarcassonne);
    feature.open += shape.marks.Has(SegmentMark::kTunnelMouth) && board_.LinkOf(segment) == kNoSegment;
    for (const Port port : Bits(board_.PortsOf(segment))) feature.open += !Beside(site, SideOf(port)).HasTile();
    if (shape.facts.kind != FeatureKind::kMonastery) return;
    for (const Cell offset : kAround) {
      const Site& near = board_[board_.TileAt(site.cell + offset)];
      ++(near.HasTile() ? feature.tiles : feature.open);
      feature.buildings |= (1U << near.building) >> 1;
    }
  }

  void CountCitiesOfFields() {
    std::vector<std::pair<int, int>> borders;
    board_.ForEachSegmentOnBoard([&](SegmentId segment) {
      if (board_.ShapeOf(segment).facts.kind != FeatureKind::kCity || Of(segment).open > 0) return;
      for (const int field : Bits(board_.ShapeOf(segment).borders)) {
        borders.emplace_back(Root(board_.SiteOf(segment).SegmentAt(field)), Root(segment));
      }
    });
    std::ranges::sort(borders);
    borders.erase(std::ranges::unique(borders).begin(), borders.end());
    for (const auto& [field, city] : borders) {
      const bool castle = board_.FeatureOf(static_cast<SegmentId>(city)).Is(FeatureKind::kCastle);
      ++features_[field].cities;
      features_[field].castles += castle;
      features_[field].besieged += !castle && features_[city].traits.Has(Trait::kBesieged);
    }
  }

  const char* DifferenceAt(SegmentId segment) {
    const RebuiltFeature& plain = Of(segment);
    const Feature& kept = board_.FeatureOf(segment);
    const bool same_feature = board_.FeatureIdOf(static_cast<SegmentId>(Root(segment))) == board_.FeatureIdOf(segment);
    if (!same_feature || kept.segments != plain.segments) return "extent";
    if (kept.figures != plain.figures) return "figures";
    if (kept.pennants != plain.pennants || kept.goods != plain.goods) return "pennants or goods";
    if (kept.buildings != plain.buildings) return "little buildings";
    if (kept.traits - decltype(kept.traits){Trait::kClosed, Trait::kClosedAtSetUp} != plain.traits) return "traits";
    if (kept.Is(FeatureKind::kTower)) return nullptr;
    if (kept.Is(FeatureKind::kField)) {
      const bool same = kept.members.Count() == plain.cities + plain.borders_carcassonne &&
                        (kept.members & state_.cities.castles).Count() == plain.castles &&
                        (kept.members & state_.cities.besieged).Count() == plain.besieged;
      return same ? nullptr : "completed cities";
    }
    if (kept.open != plain.open || kept.Has(Trait::kClosed) != (plain.open == 0)) return "open ends";
    return kept.Tiles() == plain.tiles ? nullptr : "tiles";
  }

  // INV-4 too.
  std::string FrontierDifference() const {
    const Frontier& frontier = board_.frontier();
    std::vector<Pattern> need(frontier.size), fixed(frontier.size);
    for (const SiteId id : board_.tiles()) {
      const Site& site = board_[id];
      for (const Side side : kSides) {
        const Edge edge = EdgeAt(site, side);
        const SiteId next = board_.SiteAt(site.cell + kTowards[side]);
        const Site& neighbour = board_[next];
        if (neighbour.HasTile()) {
          const Edge other = EdgeAt(neighbour, Opposite(side));
          if (edge == other || edge == Edge::kAbbey || other == Edge::kAbbey) continue;
          return fmt::format("INV-4: the edges do not match at {},{}", site.cell.x, site.cell.y);
        }
        if (neighbour.slot >= frontier.size || frontier.site[neighbour.slot] != next)
          return "a cell is not in the frontier";
        need[neighbour.slot] |= PatternOf(edge, Opposite(side));
        fixed[neighbour.slot] |= MaskOf(Opposite(side));
      }
    }
    const bool same = std::equal(need.begin(), need.end(), frontier.need.begin()) &&
                      std::equal(fixed.begin(), fixed.end(), frontier.fixed.begin()) &&
                      std::ranges::count(fixed, 0) == 0;
    return same ? "" : "the frontier differs from a rebuild";
  }

  const State& state_;
  const Board& board_;
  std::vector<int> parents_;
  std::vector<RebuiltFeature> features_;
};

}  // namespace

std::string CompareWithRebuild(const State& state) { return Rebuild(state).Difference(); }

}  // namespace carcsim
