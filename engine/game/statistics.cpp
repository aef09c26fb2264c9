#include "engine/game/statistics.h"

namespace carcsim {
namespace statistics_names {
namespace {

using enum Expansion;

struct Counter {
  std::string_view name;
  Expansion expansion;
};

constexpr auto kOfPointSource = std::to_array<Counter>({
    {"cities", kBase},          {"roads", kBase},
    {"fields", kBase},          {"monasteries", kBase},
    {"barns", kAbbeyMayor},     {"castles", kBridgesCastlesBazaars},
    {"fairy", kPrincessDragon}, {"goods", kTradersBuilders},
    {"king", kKingRobber},      {"robber_baron", kKingRobber},
    {"gold", kGoldMines},       {"wind_roses", kWindRoses},
    {"ransom", kTower},         {"bazaar", kBridgesCastlesBazaars},
    {"wheel", kWheelOfFortune}, {"crowns", kWheelOfFortune},
    {"messages", kMessages},    {"robbers", kRobbers},
    {"teacher", kSchool},       {"catapult", kCatapult},
});
static_assert(kOfPointSource.size() == kPointSources);

constexpr auto kOfEvent = std::to_array<Counter>({
    {"tile_placed", kBase},
    {"tile_discarded", kBase},
    {"small_deployed", kBase},
    {"knight_deployed", kBase},
    {"thief_deployed", kBase},
    {"monk_deployed", kBase},
    {"farmer_deployed", kBase},
    {"city_completed", kBase},
    {"road_completed", kBase},
    {"monastery_completed", kBase},
    {"feature_shared", kBase},
    {"river_tile_placed", kRiver},
    {"herd_field_scored", kRiver2},
    {"big_deployed", kInnsCathedrals},
    {"inn_road_completed", kInnsCathedrals},
    {"cathedral_city_completed", kInnsCathedrals},
    {"builder_deployed", kTradersBuilders},
    {"pig_deployed", kTradersBuilders},
    {"builder_part", kTradersBuilders},
    {"goods_taken", kTradersBuilders},
    {"volcano", kPrincessDragon},
    {"dragon_step", kPrincessDragon},
    {"dragon_ate", kPrincessDragon},
    {"fairy_moved", kPrincessDragon},
    {"fairy_turn_point", kPrincessDragon},
    {"fairy_bonus", kPrincessDragon},
    {"princess", kPrincessDragon},
    {"portal", kPrincessDragon},
    {"tower_piece", kTower},
    {"tower_topped", kTower},
    {"capture", kTower},
    {"prisoner_exchange", kTower},
    {"ransom", kTower},
    {"abbey_placed", kAbbeyMayor},
    {"mayor_deployed", kAbbeyMayor},
    {"wagon_deployed", kAbbeyMayor},
    {"wagon_moved", kAbbeyMayor},
    {"barn_deployed", kAbbeyMayor},
    {"barn_field_scored", kAbbeyMayor},
    {"bridge_built", kBridgesCastlesBazaars},
    {"castle_built", kBridgesCastlesBazaars},
    {"castle_scored", kBridgesCastlesBazaars},
    {"bazaar", kBridgesCastlesBazaars},
    {"bid", kBridgesCastlesBazaars},
    {"auctioneer_bought", kBridgesCastlesBazaars},
    {"auctioneer_sold", kBridgesCastlesBazaars},
    {"carcassonne_entered", kCount},
    {"count_moved", kCount},
    {"sent_from_carcassonne", kCount},
    {"final_send", kCount},
    {"king_taken", kKingRobber},
    {"robber_baron_taken", kKingRobber},
    {"challenge_lost", kCult},
    {"besieged_city_completed", kSiege},
    {"siege_escape", kSiege},
    {"tunnel_token", kTunnel},
    {"tunnel_joined", kTunnel},
    {"phantom_deployed", kPhantom},
    {"phantom_second", kPhantom},
    {"building_placed", kLittleBuildings},
    {"wind_rose_paid", kWindRoses},
    {"blue_rose_placed", kWindRoses},
    {"gold_placed", kGoldMines},
    {"gold_taken", kGoldMines},
    {"mage_moved", kMageWitch},
    {"witch_moved", kMageWitch},
    {"mage_witch_met", kMageWitch},
    {"festival", kFestival},
    {"flight", kFlier},
    {"flight_landed", kFlier},
    {"ferry_placed", kFerries},
    {"ferry_moved", kFerries},
    {"crop_circle", kCropCircles},
    {"crop_added", kCropCircles},
    {"crop_removed", kCropCircles},
    {"catapult_knock_out", kCatapult},
    {"catapult_seduction", kCatapult},
    {"catapult_target", kCatapult},
    {"catapult_catch", kCatapult},
    {"knocked_out", kCatapult},
    {"seduced", kCatapult},
    {"outbreak", kPlague},
    {"flea_placed", kPlague},
    {"flea_moved", kPlague},
    {"plague_flight", kPlague},
    {"plague_victim", kPlague},
    {"outbreak_passive", kPlague},
    {"message_road", kMessages},
    {"message_city", kMessages},
    {"message_monastery", kMessages},
    {"message_pennants", kMessages},
    {"message_knights", kMessages},
    {"message_farmers", kMessages},
    {"message_tile", kMessages},
    {"message_follower", kMessages},
    {"message_points", kMessages},
    {"robber_placed", kRobbers},
    {"robbery", kRobbers},
    {"robber_travelled", kRobbers},
    {"teacher_taken", kSchool},
    {"teacher_paid", kSchool},
    {"teacher_eaten", kSchool},
    {"wheel_fortune", kWheelOfFortune},
    {"wheel_tax", kWheelOfFortune},
    {"wheel_famine", kWheelOfFortune},
    {"wheel_storm", kWheelOfFortune},
    {"wheel_inquisition", kWheelOfFortune},
    {"wheel_plague", kWheelOfFortune},
    {"crown_deployed", kWheelOfFortune},
    {"crown_paid", kWheelOfFortune},
    {"porxada_swap", kLaPorxada},
    {"porxada_refused", kLaPorxada},
    {"porxada_bonus", kLaPorxada},
    {"porxada_privilege", kLaPorxada},
});
static_assert(kOfEvent.size() == kEvents);

}  // namespace
}  // namespace statistics_names

std::string_view Name(PointSource source) { return statistics_names::kOfPointSource[Index(source)].name; }
std::string_view Name(Event event) { return statistics_names::kOfEvent[Index(event)].name; }

bool CanOccur(PointSource source, const RulesConfig& rules) {
  const bool needs_farmers = source == PointSource::kFields || source == PointSource::kBarns;
  if (needs_farmers && rules.variants.Has(Variant::kNoFarmers)) return false;
  return rules.expansions.Has(statistics_names::kOfPointSource[Index(source)].expansion);
}

bool CanOccur(Event event, const RulesConfig& rules) {
  switch (event) {
    case Event::kRiverTilePlaced:
      return (rules.expansions | rules.tiles_only).HasAny({Expansion::kRiver, Expansion::kRiver2});
    case Event::kTeacherEaten: return rules.expansions.HasAll({Expansion::kSchool, Expansion::kPrincessDragon});
    case Event::kFarmerDeployed:
    case Event::kHerdFieldScored:
    case Event::kPigDeployed:
    case Event::kBarnDeployed:
    case Event::kBarnFieldScored:
    case Event::kMessageFarmers:
      if (rules.variants.Has(Variant::kNoFarmers)) return false;
      break;
    default: break;
  }
  return rules.expansions.Has(statistics_names::kOfEvent[Index(event)].expansion);
}

}  // namespace carcsim
