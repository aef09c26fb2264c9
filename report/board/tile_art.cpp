#include "report/board/tile_art.h"

#include <algorithm>

#include "engine/base/bits.h"
#include "formats/input/tile_words.h"
#include "report/board/field_borders.h"
#include "report/board/tile_raster.h"

namespace carcsim {
namespace {

using Patches = TileRaster::Patches;

constexpr double kFigureRadius = 13;
// The land itself, or a monastery's building, shows these.
constexpr MarkSet kShownOtherwise = {Mark::kRiver,  Mark::kMonastery,  Mark::kTunnel,      Mark::kLake,
                                     Mark::kSchool, Mark::kWheelBoard, Mark::kCarcassonne, Mark::kSharedEdge};
constexpr MarkSet kLargeMarks = kCentrepieces | MarkSet{Mark::kVolcano, Mark::kPorxada, Mark::kSolovei};

// The mark that says best what stands in the place of a monastery.
Mark BuildingOf(const TileType& type) {
  using enum Mark;
  for (const Mark mark : {kGarden, kHut, kShrine, kChurch, kPrior}) {
    if (type.Has(mark)) return mark;
  }
  return kMonastery;
}

class Furnisher {
 public:
  Furnisher(const TileType& type, TileArt& art)
      : type_(type), art_(art), raster_(art.shape), marks_(type.marks - kShownOtherwise - MarkSet{BuildingOf(type)}) {
    const bool crossed =
        std::ranges::count(art.shape.roads, TileShape::Road::Level::kOverCities, &TileShape::Road::level) > 0;
    const bool has_room = art.shape.hub == TileShape::Hub::kVillage && !art.shape.monastery && !crossed;
    if (has_room && marks_.HasAny(kCentrepieces)) centrepiece_ = *(marks_ & kCentrepieces).begin();
  }

  void AddSymbols() {
    if (centrepiece_) AddMark(*centrepiece_);
    AddSymbolsOnRoads();
    if (type_.Has(Mark::kMonastery)) AddMonastery();
    for (int segment = 0; segment < type_.segment_count; ++segment) AddSymbolsOf(segment);
    for (const Mark mark : marks_) {
      if (mark != centrepiece_) AddMark(mark);
    }
  }

  void AddStands() {
    for (int segment = 0; segment < type_.segment_count; ++segment) {
      const FeatureKind kind = type_.segments[segment].facts.kind;
      if (kind == FeatureKind::kRoad) art_.stands[segment] = OnRoad(segment);
      if (kind != FeatureKind::kCity && kind != FeatureKind::kField) continue;
      art_.stands[segment] = raster_.FindSpot(PatchesOf(segment), kFigureRadius).at;
      raster_.Occupy(art_.stands[segment], kFigureRadius / 2);
    }
  }

 private:
  Patches PatchesOf(int segment) const { return raster_.PatchesOf(type_, segment); }

  Point OnRoad(int segment) const {
    const TileShape::Road& road = *std::ranges::find(art_.shape.roads, segment, &TileShape::Road::segment);
    const Point way = Along(road.trail, 0.2) - road.trail.front();
    if (road.level != TileShape::Road::Level::kOverCities)
      return road.trail.front() + way * ((road.dead_end ? 12 : 17) / way.Length());
    // Two straight roads cross at the centre.
    return Along(road.trail, road.trail.size() == 2 && art_.shape.roads.size() > 1 ? 0.22 : 0.5);
  }

  Symbol& Put(std::string_view name, Point at, double size) {
    raster_.Occupy(at, size / 2);
    return art_.symbols.emplace_back(Symbol{std::string(name), at, size});
  }
  // It shrinks a little where there is no room, and more on a tile with many marks.
  Symbol& Fit(std::string_view name, Patches patches, double size, Point near = kTileCentre) {
    size *= std::sqrt(2.0 / std::clamp(marks_.Count(), 2, 8));
    const TileRaster::Spot spot = raster_.FindSpot(patches, size / 2, near);
    return Put(name, spot.at, std::clamp(2.4 * spot.room, 0.75 * size, size));
  }
  Symbol& FitAnywhere(std::string_view name, double size, Point near = kTileCentre) {
    const bool on_land = raster_.FindSpot(raster_.OpenLand(), size / 2).room >= 0.4 * size;
    return Fit(name, on_land ? raster_.OpenLand() : raster_.OpenLand() | TileRaster::kCities, size, near);
  }

  // Beside a building, or the figure would hide it. `way` is 1 or -1, for its two sides.
  static Point AtDoor(Point building, double way = 1) {
    const double step = (building.x > 60 ? -1 : 1) * (way > 0 ? 15 : -20);
    return {std::clamp(building.x + step, 12.0, 88.0), std::min(building.y + 12, 84.0)};
  }

  void AddMonastery() {
    const int monastery = type_.MonasteryIndex();
    const Patches cities = Patches::FromBits(type_.segments[monastery].wagon_links & ((1 << type_.city_count) - 1));
    const std::string_view name = SymbolName(BuildingOf(type_));
    if (type_.faces[0].edges[kNorth] == Edge::kAbbey) {
      Put("abbey", kTileCentre, kTileWidth);
    } else if (art_.shape.monastery) {
      Put(name, *art_.shape.monastery, 38);
    } else {
      const bool is_garden = type_.Has(Mark::kGarden);
      const Point near = is_garden && marks_.HasAny(kLargeMarks) ? Point{0, 0} : kTileCentre;
      cities.Empty() ? FitAnywhere(name, is_garden ? 34 : 40, near) : Fit(name, cities, 38);
    }
    art_.stands[monastery] = AtDoor(art_.symbols.back().at);
    if (type_.Has(Mark::kPrior)) art_.stands[type_.IndexOf(FeatureKind::kPrior)] = AtDoor(art_.symbols.back().at, -1);
  }

  // What lies on the roads comes first, since it cannot give way.
  void AddSymbolsOnRoads() {
    for (const TileShape::Road& road : art_.shape.roads) {
      const SegmentShape& shape = type_.segments[road.segment];
      const Point way = road.trail.back() - road.trail.front();
      if (shape.marks.Has(SegmentMark::kTunnelMouth)) {
        Put("tunnel", road.dead_end ? road.trail.back() : road.trail.front() + way * (31 / way.Length()), 17);
      } else if (road.dead_end && way.Length() > 15) {
        Put(road.at_waystone ? "waystone" : "road-end", road.trail.back(), road.at_waystone ? 22 : 15);
      }
    }
    for (int segment = type_.city_count; segment < type_.line_count; ++segment) {
      if (!type_.segments[segment].facts.Has(Trait::kLabyrinth)) continue;
      const bool is_crossing = PopCount(type_.faces[0].ports_of[segment]) > 2;
      const Trail& trail = std::ranges::find(art_.shape.roads, segment, &TileShape::Road::segment)->trail;
      Put("labyrinth", is_crossing ? kTileCentre : Along(trail, 0.5), is_crossing ? 44 : 28);
    }
  }

  void AddSymbolsOf(int segment) {
    const SegmentShape& shape = type_.segments[segment];
    const auto add_if = [&](bool shown, std::string_view name, double size) {
      // Off to one side, so that a figure has the middle.
      if (shown) Fit(name, PatchesOf(segment), size, size > 30 ? kTileCentre : Point{0, 0});
    };
    add_if(shape.facts.traits.Has(Trait::kCathedral), "cathedral", 50);
    add_if(shape.facts.traits.Has(Trait::kDarmstadtium), "darmstadtium", 36);
    add_if(shape.facts.traits.Has(Trait::kBesieged), "siege", 28);
    add_if(shape.facts.traits.Has(Trait::kHerd), "pig-herd", 28);
    add_if(shape.marks.Has(SegmentMark::kPrincess), "princess", 26);
    for (int goods = 0; goods < kGoods; ++goods) add_if(shape.facts.Goods(goods) > 0, kSymbolOfGoods[goods], 25);
    for (int pennant = 0; pennant < shape.facts.pennants; ++pennant) add_if(true, "pennant", 20);
    if (shape.facts.traits.Has(Trait::kInn)) Fit("inn", LandBeside(segment), 26, OnRoad(segment));
  }

  Patches LandBeside(int road) const {
    Patches land;
    for (const Port port : Bits(type_.faces[0].ports_of[road])) {
      land = land | Patches{raster_.AtHalfEdge(port + kLeft), raster_.AtHalfEdge(port + kRight)};
    }
    return land;
  }

  void AddMark(Mark mark) {
    using enum Mark;
    std::string name(SymbolName(mark));
    if (mark == kWheelNumber) name += "-" + std::to_string(type_.wheel_number);
    if (mark == kCropCircle)
      name += type_.crop == FeatureKind::kCity ? "-city" : type_.crop == FeatureKind::kRoad ? "-road" : "-field";
    const double size = mark == kVodyanoy ? 60 : kLargeMarks.Has(mark) ? 44 : mark == kHill ? 37 : 32;
    Symbol& symbol = mark == centrepiece_ ? Put(name, kTileCentre, size)
                     : mark == kSolovei   ? Fit(name, LandBeside(type_.city_count), size)
                                          : FitAnywhere(name, size);
    if (mark == kTower) art_.stands[type_.IndexOf(FeatureKind::kTower)] = symbol.at;
    if (mark == kAcrobats) art_.stands[type_.IndexOf(FeatureKind::kAcrobats)] = symbol.at;
    if (mark == kSolovei || mark == kVodyanoy) art_.stands[type_.IndexOf(FeatureKind::kTrap)] = AtDoor(symbol.at, -1);
    if (mark == kFlier || mark == kQuarterRose) symbol.degrees = CornerOf(type_.direction).Degrees();
    symbol.turns_with_tile = mark == kFlier;
    if (mark != kWatchtower) return;
    symbol.number = type_.watchtower.points;
    const Point corner = {symbol.at.x > 60 ? -17.0 : 17.0, symbol.at.y > 60 ? -15.0 : 15.0};
    Put(WatchedSymbol(type_.watchtower), symbol.at + corner, 23);
  }

  const TileType& type_;
  TileArt& art_;
  TileRaster raster_;
  const MarkSet marks_;  // Those that need a symbol of their own.
  std::optional<Mark> centrepiece_;
};

}  // namespace

TileArt::TileArt(const TileType& type) : shape(ShapeWithFields(type)) {
  Furnisher furnisher(type, *this);
  furnisher.AddSymbols();
  furnisher.AddStands();
}

Point TileArt::PlaceOf(std::string_view symbol) const { return std::ranges::find(symbols, symbol, &Symbol::name)->at; }

std::string_view WatchedSymbol(Watchtower tower) {
  constexpr auto kSymbols = std::to_array<std::string_view>(
      {"for-each-follower", "for-each-pennant", "for-each-cloister", "for-each-road-tile", "for-each-city-tile"});
  return kSymbols[Index(tower.per)];
}

}  // namespace carcsim
