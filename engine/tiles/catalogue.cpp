#include "engine/tiles/catalogue.h"

#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>

namespace carcsim {
namespace {

using Json = nlohmann::json;

const Json& TileData() {
  static const Json data = Json::parse(
#include "embedded/tiles.json.inc"
  );
  return data;
}

// An absent key is an empty list or object.
const Json& Member(const Json& object, const char* key) {
  static const Json nothing;
  const auto found = object.find(key);
  return found == object.end() ? nothing : *found;
}

std::string_view Text(const Json& value) {
  return value.is_string() ? std::string_view(value.get_ref<const std::string&>()) : std::string_view();
}

Side SideNamed(char letter) { return static_cast<Side>(std::string_view("NESW").find(letter)); }

PortSet MiddlePorts(std::string_view sides) {
  PortSet ports = 0;
  for (const char letter : sides) ports |= 1 << PortAt(SideNamed(letter), kMiddle);
  return ports;
}

Cell DirectionNamed(std::string_view compass) {
  Cell direction{};
  for (const char letter : compass) direction = direction + kTowards[SideNamed(letter)];
  return direction;
}

struct MarkKey {
  const char* key;
  Mark mark;
  Expansion expansion;
};
constexpr auto kMarkKeys = std::to_array<MarkKey>({
    {"volcano", Mark::kVolcano, Expansion::kPrincessDragon},
    {"dragon", Mark::kDragon, Expansion::kPrincessDragon},
    {"portal", Mark::kPortal, Expansion::kPrincessDragon},
    {"tower", Mark::kTower, Expansion::kTower},
    {"bazaar", Mark::kBazaar, Expansion::kBridgesCastlesBazaars},
    {"gold", Mark::kGold, Expansion::kGoldMines},
    {"mage", Mark::kMage, Expansion::kMageWitch},
    {"festival", Mark::kFestival, Expansion::kFestival},
    {"flier", Mark::kFlier, Expansion::kFlier},
    {"crop_circle", Mark::kCropCircle, Expansion::kCropCircles},
    {"catapult", Mark::kFair, Expansion::kCatapult},
    {"plague", Mark::kOutbreak, Expansion::kPlague},
    {"robber", Mark::kRobber, Expansion::kRobbers},
    {"school", Mark::kSchool, Expansion::kSchool},
    {"wheel", Mark::kWheelNumber, Expansion::kWheelOfFortune},
    {"wheel_board", Mark::kWheelBoard, Expansion::kWheelOfFortune},
    {"la_porxada", Mark::kPorxada, Expansion::kLaPorxada},
});

class TileReader {
 public:
  TileReader(const Json& tile, ExpansionSet rules) : tile_(tile), rules_(rules) {}

  TileType Read() {
    type_.id = Text(tile_["id"]);
    type_.letter = tile_.contains("letter") ? Text(tile_["letter"])[0] : '\0';
    for (const Side side : kSides) {
      type_.faces[0].edges[side] = static_cast<Edge>(std::string_view("FRCIAX").find(Text(tile_["edges"])[side]));
    }
    ReadMarks(Member(tile_, "marks"));
    for (const Json& city : Member(tile_, "cities")) ReadCity(city);
    type_.city_count = type_.segment_count;
    for (const Json& road : Member(tile_, "roads")) ReadRoad(road);
    type_.line_count = type_.segment_count;
    for (const Json& field : Member(tile_, "fields")) ReadField(field);
    if (tile_.contains("monastery")) ReadMonastery();
    if (type_.Has(Mark::kTower)) Add(FeatureKind::kTower, 0, 1);
    for (const Json& pair : Member(tile_, "wagon")) {
      const LocalSet a = SegmentsNamed(Text(pair[0])), b = SegmentsNamed(Text(pair[1]));
      for (const int segment : Bits(a)) type_.segments[segment].wagon_links |= b;
      for (const int segment : Bits(b)) type_.segments[segment].wagon_links |= a;
    }
    type_.stack = ReadStack();
    DeriveFaces(type_);
    return type_;
  }

 private:
  bool Shows(const Json& object, const char* key, Expansion needed) const {
    return object.contains(key) && rules_.Has(needed);
  }

  SegmentShape& Add(FeatureKind kind, PortSet ports, int open) {
    type_.faces[0].ports_of[type_.segment_count] = ports;
    SegmentShape& shape = type_.segments[type_.segment_count++];
    shape.facts = {.open = uint16_t(open), .segments = 1, .kind = kind};
    return shape;
  }

  void ReadMarks(const Json& marks) {
    for (const auto& [key, mark, expansion] : kMarkKeys) type_.marks.Set(mark, Shows(marks, key, expansion));
    type_.marks.Set(Mark::kRiver, tile_.contains("river"));
    type_.marks.Set(Mark::kCarcassonne, type_.id.starts_with("CO/"));
    if (type_.Has(Mark::kWheelNumber)) type_.wheel_number = marks["wheel"];
    if (type_.Has(Mark::kFlier)) type_.direction = DirectionNamed(Text(marks["flier"]));
    if (type_.Has(Mark::kCropCircle)) {
      const std::string_view crop = Text(marks["crop_circle"]);
      type_.crop = crop == "city" ? FeatureKind::kCity : crop == "road" ? FeatureKind::kRoad : FeatureKind::kField;
    }
    if (Shows(marks, "wind_rose", Expansion::kWindRoses)) {
      const std::string_view rose = Text(marks["wind_rose"]);
      type_.marks.Add(rose == "start" ? Mark::kCentreRose : rose == "blue" ? Mark::kBlueRose : Mark::kQuarterRose);
      if (type_.Has(Mark::kQuarterRose)) type_.direction = DirectionNamed(rose);
    }
  }

  void ReadCity(const Json& city) {
    const PortSet ports = MiddlePorts(Text(city["edges"]));
    SegmentShape& shape = Add(FeatureKind::kCity, ports, std::popcount(ports));
    shape.facts.pennants = city.value("pennants", 0);
    shape.facts.traits.Set(Trait::kCathedral, Shows(city, "cathedral", Expansion::kInnsCathedrals));
    shape.facts.traits.Set(Trait::kBesieged, Shows(city, "besieged", Expansion::kSiege));
    shape.facts.traits.Set(Trait::kPorxada, type_.Has(Mark::kPorxada));
    shape.marks.Set(SegmentMark::kPrincess, Shows(city, "princess", Expansion::kPrincessDragon));
    shape.marks.Set(SegmentMark::kCastleHalf, city.contains("castle"));
    if (Shows(city, "goods", Expansion::kTradersBuilders)) {
      const std::string_view goods = Text(city["goods"]);
      shape.facts.goods = 1 << 5 * (goods == "wine" ? 0 : goods == "grain" ? 1 : 2);
    }
  }

  void ReadRoad(const Json& road) {
    const PortSet ports = MiddlePorts(Text(road["edges"]));
    const bool mouths = Shows(road, "tunnel", Expansion::kTunnel);
    LocalSet& made = roads_.emplace_back();
    const auto add = [&](PortSet own) {
      made |= 1 << type_.segment_count;
      SegmentShape& shape = Add(FeatureKind::kRoad, own, std::popcount(own) + mouths);
      shape.facts.traits.Set(Trait::kInn, Shows(road, "inn", Expansion::kInnsCathedrals));
      shape.facts.traits.Set(Trait::kSchool, Shows(road, "school", Expansion::kSchool));
      shape.facts.traits.Set(Trait::kLake, Shows(road, "ferry", Expansion::kFerries));
      shape.marks.Set(SegmentMark::kTunnelMouth, mouths);
    };
    if (mouths) {
      type_.marks.Add(Mark::kTunnel);
      for (const Port port : Bits(ports)) add(1 << port);
    } else {
      add(ports);
    }
    if (Shows(road, "ferry", Expansion::kFerries)) type_.marks.Add(Mark::kLake);
  }

  void ReadField(const Json& field) {
    PortSet ports = 0;
    for (const Json& half : Member(field, "half_edges")) {
      ports |= 1 << PortAt(SideNamed(Text(half)[0]), Text(half)[1] == 'L' ? kLeft : kRight);
    }
    const int index = type_.segment_count;
    SegmentShape& shape = Add(FeatureKind::kField, ports, std::popcount(ports) + 1);
    shape.facts.traits.Set(Trait::kHerd, Shows(field, "pig_herd", Expansion::kRiver2));
    shape.marks.Set(SegmentMark::kBordersCarcassonne, field.contains("carcassonne"));
    for (const Json& city : Member(field, "cities")) {
      shape.borders |= 1 << city.get<int>();
      type_.segments[city.get<int>()].borders |= 1 << index;
    }
  }

  void ReadMonastery() {
    const bool shrine = Text(tile_["monastery"]) == "shrine";
    type_.marks.Add(Mark::kMonastery);
    type_.marks.Set(Mark::kShrine, shrine);
    Add(FeatureKind::kMonastery, 0, kAround.size()).facts.traits.Set(Trait::kShrine, shrine);
  }

  // "c0", "r1" or "m".
  LocalSet SegmentsNamed(std::string_view name) const {
    if (name == "m") return 1 << type_.MonasteryIndex();
    return name[0] == 'c' ? 1 << (name[1] - '0') : roads_[name[1] - '0'];
  }

  Stack ReadStack() const {
    const std::string_view stack = Text(Member(tile_, "stack"));
    if (stack == "river-fork") return Stack::kFork;
    if (stack == "river") return Stack::kRiver;
    if (stack == "river-lake") return Stack::kLake;
    if (!stack.empty()) return Stack::kNone;
    return type_.Has(Mark::kDragon) ? Stack::kDragon : type_.Has(Mark::kOutbreak) ? Stack::kOutbreak : Stack::kMain;
  }

  const Json& tile_;
  ExpansionSet rules_;
  TileType type_{};
  std::vector<LocalSet> roads_;  // The segments of each listed road: an underpass may become two.
};

ExpansionSet SetsNamed(const Json& names) {
  ExpansionSet sets;
  for (const Json& name : names) {
    for (const Expansion set : kAllExpansions) {
      if (Name(set) == Text(name)) sets.Add(set);
    }
  }
  return sets;
}

}  // namespace

std::vector<BoxedTile> TilesOf(ExpansionSet boxes, ExpansionSet rules) {
  std::vector<BoxedTile> tiles;
  const auto find = [&](std::string_view id) {
    return std::ranges::find(tiles, id, [](const BoxedTile& tile) { return tile.type.id; });
  };
  for (const Expansion expansion : boxes) {
    for (const Json& tile : TileData()["expansions"][Index(expansion)]["tiles"]) {
      if (find(Text(tile["id"])) != tiles.end()) continue;  // Both rivers have the spring.
      const TileType type = TileReader(tile, rules).Read();
      // Start pieces come only with their set's rules, but for the spring.
      const bool stays_boxed = type.stack == Stack::kNone && !rules.Has(expansion) && !type.Has(Mark::kRiver);
      tiles.push_back({type, expansion, stays_boxed ? 0 : tile["count"].get<int>()});
    }
  }
  for (const Json& interaction : TileData()["interactions"]) {
    if (boxes.HasAll(SetsNamed(interaction["when"]))) find(Text(interaction["tile"]))->count = interaction["count"];
  }
  if (rules.Has(Expansion::kAbbeyMayor)) {
    tiles.push_back({TileReader(TileData()["abbey"], rules).Read(), Expansion::kAbbeyMayor, 0});
    tiles.back().type.stack = Stack::kNone;
  }
  return tiles;
}

std::vector<StartTile> StartLayout(ExpansionSet boxes, ExpansionSet rules) {
  ExpansionSet pieces =
      rules & ExpansionSet{Expansion::kWindRoses, Expansion::kCount, Expansion::kWheelOfFortune, Expansion::kSchool};
  pieces.Set(Expansion::kRiver, boxes.HasAny({Expansion::kRiver, Expansion::kRiver2}));
  const Json& blocks = TileData()["blocks"];
  std::vector<StartTile> layout;
  for (const Json& candidate : TileData()["start_layouts"]) {
    if (SetsNamed(candidate["when"]) != pieces) continue;
    for (const Json& piece : candidate["place"]) {
      const std::string name = piece[0];
      const Cell corner{piece[1], piece[2]};
      if (!blocks.contains(name)) {
        layout.push_back({name, corner, piece[3].get<int>() / 90});
        continue;
      }
      for (const Json& tile : blocks[name]) layout.push_back({tile[0], corner + Cell{tile[1], tile[2]}, 0});
    }
  }
  return layout;
}

}  // namespace carcsim
