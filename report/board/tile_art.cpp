#include "report/board/tile_art.h"

#include <algorithm>

#include "formats/input/tile_words.h"
#include "report/board/tile_raster.h"

namespace carcsim {
namespace {

using Patches = TileRaster::Patches;
constexpr Patches kCityPatches = Patches::FromBits(0b1111);  // A tile has at most four cities.

constexpr double kFigureRadius = 13;

// Straight lines between the places where a hedge may end, the shortest first.
std::vector<Trail> PossibleHedges(const TileShape& shape, const TileType& type) {
  std::vector<Point> landmarks, rim;
  if (shape.hub != TileShape::Hub::kNone) landmarks.push_back(kTileCentre);
  for (const TileShape::City& city : shape.cities) landmarks.push_back(city.heart);
  for (const TileShape::Road& road : shape.roads) landmarks.push_back(Along(road.trail, 0.5));
  for (const Side side : kSides) {
    rim.push_back(Turned(Point{0, 0}, side));
    const Face& face = type.faces[0];
    const bool is_split = face.segment_at[PortAt(side, kLeft)] != face.segment_at[PortAt(side, kRight)];
    if (face.edges[side] == Edge::kField && is_split) landmarks.push_back(Inside(side, 0));
  }
  std::vector<Trail> hedges;
  for (size_t i = 0; i < landmarks.size(); ++i) {
    for (size_t j = 0; j < i; ++j) hedges.push_back({landmarks[i], landmarks[j]});
    for (const Point corner : rim) hedges.push_back({landmarks[i], corner});
  }
  std::ranges::sort(hedges, {}, [](const Trail& hedge) {
    return std::array{(hedge[0] - hedge[1]).Length(), hedge[0].x, hedge[0].y, hedge[1].x, hedge[1].y};
  });
  return hedges;
}

// On printed tiles a city's spur, a fairground or the like may part two fields. Here a hedge does.
void PlantHedges(TileShape& shape, const TileType& type) {
  TileRaster::Faults faults = TileRaster(shape).FieldFaults(type);
  if (faults.joined == 0) return;
  for (const Trail& hedge : PossibleHedges(shape, type)) {
    shape.hedges.push_back(hedge);
    const TileRaster::Faults now = TileRaster(shape).FieldFaults(type);
    if (now.joined == faults.joined || now.parted > faults.parted) {
      shape.hedges.pop_back();
      continue;
    }
    faults = now;
    if (faults.joined == 0) return;
  }
}

class Furnisher {
 public:
  Furnisher(const TileType& type, TileArt& art) : type_(type), art_(art), raster_(art.shape) {}

  void AddSymbols() {
    if (type_.Has(Mark::kMonastery)) AddMonastery();
    for (int segment = 0; segment < type_.segment_count; ++segment) AddSymbolsOf(segment);
    for (const Mark mark : type_.marks) AddMark(mark);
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
  Patches PatchesOf(int segment) const {
    if (segment < type_.city_count) return {static_cast<TileRaster::Patch>(segment)};
    Patches own, outer;
    for (const Port port : Bits(type_.faces[0].ports & ~kMiddlePorts)) {
      (type_.faces[0].segment_at[port] == segment ? own : outer).Add(raster_.AtHalfEdge(port));
    }
    return own.Empty() ? raster_.OpenLand() - outer : own;
  }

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
  // It shrinks a little where there is no room.
  Symbol& Fit(std::string_view name, Patches patches, double size, Point near = kTileCentre) {
    const TileRaster::Spot spot = raster_.FindSpot(patches, size / 2, near);
    return Put(name, spot.at, std::clamp(2.4 * spot.room, 0.75 * size, size));
  }
  Symbol& FitAnywhere(std::string_view name, double size) {
    const bool on_land = raster_.FindSpot(raster_.OpenLand(), size / 2).room >= 0.4 * size;
    return Fit(name, on_land ? raster_.OpenLand() : raster_.OpenLand() | kCityPatches, size);
  }

  void AddMonastery() {
    const int monastery = type_.MonasteryIndex();
    const bool in_city = type_.city_count > 0 && (type_.segments[monastery].wagon_links & 1);
    const std::string_view name = type_.faces[0].edges[kNorth] == Edge::kAbbey ? "abbey"
                                  : type_.Has(Mark::kShrine)                   ? "shrine"
                                                                               : "monastery";
    if (name == "abbey") {
      Put(name, kTileCentre, kTileWidth);
    } else if (art_.shape.monastery) {
      Put(name, *art_.shape.monastery, 38);
    } else {
      in_city ? Fit(name, {0}, 38) : FitAnywhere(name, 40);
    }
    // At its door, or the monk would hide it.
    const Point at = art_.symbols.back().at;
    art_.stands[monastery] = {at.x + (at.x > 60 ? -15 : 15), std::min(at.y + 12, 84.0)};
  }

  void AddSymbolsOf(int segment) {
    const SegmentShape& shape = type_.segments[segment];
    const auto add_if = [&](bool shown, std::string_view name, double size) {
      // Off to one side, so that a figure has the middle.
      if (shown) Fit(name, PatchesOf(segment), size, size > 30 ? kTileCentre : Point{0, 0});
    };
    add_if(shape.facts.traits.Has(Trait::kCathedral), "cathedral", 50);
    add_if(shape.facts.traits.Has(Trait::kBesieged), "siege", 28);
    add_if(shape.facts.traits.Has(Trait::kHerd), "pig-herd", 28);
    add_if(shape.marks.Has(SegmentMark::kPrincess), "princess", 26);
    for (int goods = 0; goods < kGoods; ++goods) add_if(shape.facts.Goods(goods) > 0, kSymbolOfGoods[goods], 25);
    for (int pennant = 0; pennant < shape.facts.pennants; ++pennant) add_if(true, "pennant", 20);
    if (shape.facts.kind != FeatureKind::kRoad) return;
    if (shape.facts.traits.Has(Trait::kInn)) Fit("inn", LandBeside(segment), 26, OnRoad(segment));
    for (const TileShape::Road& road : art_.shape.roads) {
      if (road.segment != segment) continue;
      const Point way = road.trail.back() - road.trail.front();
      if (shape.marks.Has(SegmentMark::kTunnelMouth)) {
        Put("tunnel", road.dead_end ? road.trail.back() : road.trail.front() + way * (31 / way.Length()), 17);
      } else if (road.dead_end && way.Length() > 15) {
        Put("road-end", road.trail.back(), 15);
      }
    }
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
    if (MarkSet{kRiver, kMonastery, kShrine, kTunnel, kLake, kSchool, kWheelBoard, kCarcassonne}.Has(mark)) return;
    std::string name(SymbolName(mark));
    if (mark == kWheelNumber) name += "-" + std::to_string(type_.wheel_number);
    if (mark == kCropCircle)
      name += type_.crop == FeatureKind::kCity ? "-city" : type_.crop == FeatureKind::kRoad ? "-road" : "-field";
    Symbol& symbol = FitAnywhere(name, mark == kVolcano || mark == kPorxada ? 44 : 32);
    if (mark == kTower) art_.stands[type_.segment_count - 1] = symbol.at;
    if (mark == kFlier || mark == kQuarterRose) symbol.degrees = CornerOf(type_.direction).Degrees();
    symbol.turns_with_tile = mark == kFlier;
  }

  const TileType& type_;
  TileArt& art_;
  TileRaster raster_;
};

}  // namespace

TileArt::TileArt(const TileType& type) : shape(type) {
  PlantHedges(shape, type);
  Furnisher furnisher(type, *this);
  furnisher.AddSymbols();
  furnisher.AddStands();
}

}  // namespace carcsim
