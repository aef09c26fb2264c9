#include "engine/bots/heuristic/terms.h"

#include <stdexcept>

#include "engine/bots/heuristic/defaults.h"

namespace carcsim::heuristic {
namespace {

using enum SettingRole;

struct TermInfo {
  Term term;
  SettingInfo setting;
};

// Name, role, lowest, highest, step, meaning. A cent is a hundredth of a point. defaults.json has their defaults.
// clang-format off
constexpr std::array<TermInfo, kTerms> kTermInfo = {{
    // The chance of finishing a feature
    {Term::kDrawShare, {"draw_share", kWeight, 10, 190, 9,
        "% of an even share of the tiles that suit a cell, which will go to it"}},
    {Term::kHorizon, {"horizon", kWeight, 2, 200, 20,
        "draws of its own that it looks ahead"}},
    {Term::kCityExtension, {"city_extension", kWeight, 0, 100, 10,
        "% that a tile counts for a city's open cell if it fits but leaves the city open"}},
    {Term::kRoadExtension, {"road_extension", kWeight, 0, 100, 10,
        "the same for a road"}},
    {Term::kExtensionTime, {"extension_time", kWeight, 0, 3000, 200,
        "hundredths of a draw: with so many left, such tiles count half as much"}},
    {Term::kMonasteryFit, {"monastery_fit", kWeight, 10, 300, 20,
        "% that a fitting tile counts for a cell beside a monastery"}},
    {Term::kCityRisk, {"city_risk", kWeight, 0, 80, 8,
        "% of a city's chance that each open cell costs, however many tiles fit"}},
    {Term::kRoadRisk, {"road_risk", kWeight, 0, 80, 8,
        "the same for a road"}},
    {Term::kMonasteryRisk, {"monastery_risk", kWeight, 0, 40, 4,
        "the same for a monastery"}},
    {Term::kCornerRisk, {"corner_risk", kWeight, -50, 80, 8,
        "% more that a cell with two neighbours costs, as it is easily shut"}},
    {Term::kBayRisk, {"bay_risk", kWeight, -50, 80, 10,
        "the same for a cell with three"}},
    {Term::kHoleRisk, {"hole_risk", kWeight, -50, 80, 12,
        "the same for a cell with four"}},
    {Term::kBlockRisk, {"block_risk", kWeight, 0, 90, 15,
        "% fewer tiles that count for a cell which one tile beside it can make dead"}},
    {Term::kCrowding, {"crowding", kWeight, 0, 400, 40,
        "how much less likely many open ends are all closed when few draws are left"}},
    {Term::kPatience, {"patience", kWeight, 10, 600, 40,
        "% speed at which it expects followers to come back"}},
    {Term::kUnownedRisk, {"unowned_risk", kWeight, 0, 95, 12,
        "% of its chance that a feature loses by having no owner"}},
    {Term::kRivalRisk, {"rival_risk", kWeight, -60, 60, 10,
        "% of its chance that a feature loses by not being its own"}},
    // What features are worth
    {Term::kCityPoints, {"city_points", kWeight, 30, 250, 9,
        "% value of an unfinished city's points"}},
    {Term::kRoadPoints, {"road_points", kWeight, 30, 250, 14,
        "the same for a road"}},
    {Term::kMonasteryPoints, {"monastery_points", kWeight, 30, 250, 10,
        "the same for a monastery"}},
    {Term::kCityGrowth, {"city_growth", kWeight, -200, 1500, 100,
        "cents that an unfinished city will yet grow by"}},
    {Term::kCitySpread, {"city_spread", kWeight, -200, 400, 45,
        "cents that it will grow by in any case, for its second, third and fourth open end"}},
    {Term::kRoadGrowth, {"road_growth", kWeight, -200, 600, 80,
        "the same for a road"}},
    {Term::kMonasteryGrowth, {"monastery_growth", kWeight, 0, 100, 14,
        "% of the cells round a monastery that get a tile even if it stays unfinished"}},
    {Term::kGrowthFade, {"growth_fade", kWeight, 50, 6000, 400,
        "hundredths of a draw: with so many left, half as much growth is expected"}},
    {Term::kCityExposure, {"city_exposure", kWeight, -20, 40, 4,
        "% of a city's points at risk for each open end, while an opponent has a follower in hand"}},
    {Term::kCityPresence, {"city_presence", kWeight, 0, 60, 7,
        "% of a city's points for each knight in it, beside the majority"}},
    {Term::kFreeCity, {"free_city", kWeight, -50, 100, 18,
        "% of a free city's points that go to an opponent with a follower in hand"}},
    {Term::kFreeRoad, {"free_road", kWeight, -50, 100, 18,
        "the same for a road"}},
    {Term::kFreeReturn, {"free_return", kWeight, 0, 150, 20,
        "% of that which it expects itself, with a follower in hand"}},
    {Term::kCityJoin, {"city_join", kWeight, 0, 150, 22,
        "% of the gain or loss if two occupied cities join, by the chance that they do"}},
    {Term::kRoadJoin, {"road_join", kWeight, 0, 150, 30,
        "the same for roads"}},
    {Term::kFieldJoin, {"field_join", kWeight, 0, 150, 18,
        "the same for fields"}},
    {Term::kJoinShelter, {"join_shelter", kWeight, 0, 50, 12,
        "% likelier that features join in a cell for its third and fourth neighbour, as it is harder to spoil"}},
    {Term::kJoinSprawl, {"join_sprawl", kWeight, 0, 25, 6,
        "% less that a fight for a city is worth for each end that would stay open, up to four"}},
    {Term::kSecondKnight, {"second_knight", kWeight, 0, 150, 20,
        "% that two cities which may be joined count as one, for a third that may join either; 0 ignores such fights"}},
    {Term::kRivalJoin, {"rival_join", kWeight, 0, 250, 25,
        "% weight of the joins that it fears against those that it hopes for"}},
    {Term::kClaimApproach, {"claim_approach", kWeight, 0, 300, 30,
        "% of such a gain or loss, for a new follower one cell away from an occupied feature"}},
    {Term::kNewApproach, {"new_approach", kWeight, 0, 200, 22,
        "the same for an occupied feature that a tile brings so near to another"}},
    {Term::kLostApproach, {"lost_approach", kWeight, 0, 200, 28,
        "% of the gain hoped for in a cell, which is given up by filling it"}},
    {Term::kLostFear, {"lost_fear", kWeight, 0, 300, 30,
        "the same for a loss that was feared there"}},
    {Term::kSnug, {"snug", kWeight, -100, 300, 15,
        "cents for each tile that the new one touches"}},
    {Term::kFieldPoints, {"field_points", kWeight, 0, 250, 12,
        "% value of a field's points"}},
    {Term::kFieldProspects, {"field_prospects", kWeight, 0, 200, 16,
        "% value to a field of unfinished cities, by their chance of being finished"}},
    {Term::kFieldGrowth, {"field_growth", kWeight, 0, 200, 10,
        "cents that a field will yet gain for each open half-edge"}},
    {Term::kFieldReach, {"field_reach", kWeight, 1, 40, 5,
        "the most half-edges that count so"}},
    {Term::kFieldExposure, {"field_exposure", kWeight, -20, 95, 15,
        "% of an open field's points that its owner may yet lose"}},
    {Term::kFieldPresence, {"field_presence", kWeight, 0, 80, 12,
        "% of an open field's points for each farmer in it, beside the majority"}},
    {Term::kFieldFade, {"field_fade", kWeight, 50, 6000, 500,
        "hundredths of a draw: with so many left, growth, exposure and presence count half for fields"}},
    // Followers
    {Term::kHand, {"hand", kWeight, 0, 5000, 400,
        "cents for the last follower in hand"}},
    {Term::kHandRatio, {"hand_ratio", kWeight, 0, 100, 8,
        "% of that for the last but one, and so on"}},
    {Term::kHandFade, {"hand_fade", kWeight, 50, 6000, 300,
        "hundredths of a draw: with so many left, followers and what it keeps are worth half"}},
    {Term::kHandSpacing, {"hand_spacing", kWeight, 0, 600, 60,
        "hundredths of a draw that it takes to find a use for each follower in hand"}},
    {Term::kHandWait, {"hand_wait", kWeight, 0, 100, 15,
        "% of a follower's value in hand that is lost only for as long as it stays away"}},
    {Term::kTrapped, {"trapped", kWeight, 0, 3000, 200,
        "cents that a follower costs if it never comes back"}},
    {Term::kTrappedFade, {"trapped_fade", kWeight, 50, 6000, 700,
        "hundredths of a draw: with so many left, that is half"}},
    {Term::kDoubleTrap, {"double_trap", kWeight, 0, 1500, 100,
        "cents for each of its followers but the first who waits for a cell that one tile can make dead"}},
    {Term::kFarmer, {"farmer", kWeight, -1500, 1500, 150,
        "cents that a farmer costs beyond that"}},
    {Term::kRivalHand, {"rival_hand", kWeight, 0, 250, 18,
        "% value of opponents' followers against its own"}},
    // Opponents
    {Term::kRivalry, {"rivalry", kWeight, 0, 200, 0,
        "% weight of all opponents' points together against its own"}},
    {Term::kCrowdRivalry, {"crowd_rivalry", kWeight, 0, 200, 15,
        "% of that with more than two players"}},
    {Term::kLeaderFocus, {"leader_focus", kWeight, 0, 1000, 100,
        "hundredths of a percent less weight for an opponent, for each point behind the best one"}},
    {Term::kGamble, {"gamble", kWeight, 0, 100, 0,
        "% by which claim_approach rises if it is losing a two-player game near the end, and falls if it is winning"}},
    // How some of these change as the game runs out
    {Term::kLateDrawShare, {"late_draw_share", kWeight, -100, 290, 45,
        "% by which draw_share is higher at the end than with 24 draws of its own left"}},
    {Term::kLateRoadRisk, {"late_road_risk", kWeight, -100, 290, 45,
        "the same for road_risk"}},
    {Term::kLateCityPoints, {"late_city_points", kWeight, -100, 290, 15,
        "the same for city_points"}},
    {Term::kLateMonasteryPoints, {"late_monastery_points", kWeight, -100, 290, 15,
        "the same for monastery_points"}},
    {Term::kLateFieldPoints, {"late_field_points", kWeight, -100, 290, 25,
        "the same for field_points"}},
    {Term::kLateFieldJoin, {"late_field_join", kWeight, -100, 290, 45,
        "the same for field_join"}},
    {Term::kLateRivalJoin, {"late_rival_join", kWeight, -100, 290, 45,
        "the same for rival_join"}},
    {Term::kLateClaimApproach, {"late_claim_approach", kWeight, -100, 290, 45,
        "the same for claim_approach"}},
    {Term::kLateTrapped, {"late_trapped", kWeight, -100, 290, 45,
        "the same for trapped"}},
    // Expansions
    {Term::kOtherAction, {"other_action", kWeight, 0, 400, 70,
        "cents for the action if no figure goes on the tile"}},
    {Term::kExtraTile, {"extra_tile", kWeight, 0, 1000, 100,
        "cents for playing one more tile"}},
    {Term::kBigFollower, {"big_follower", kWeight, -300, 1000, 100,
        "cents for keeping the big follower rather than a small one", {Part::kBigFollower}}},
    {Term::kMayor, {"mayor", kWeight, -800, 800, 200,
        "the same for the mayor", {Part::kMayor}}},
    {Term::kWagon, {"wagon", kWeight, -800, 800, 200,
        "the same for the wagon", {Part::kWagon}}},
    {Term::kPhantom, {"phantom", kWeight, -300, 1000, 100,
        "the same for the phantom, where it is not a second figure", {Part::kPhantom}}},
    {Term::kBuilder, {"builder", kWeight, 0, 1500, 200,
        "cents for the builder on a feature that can grow", {Part::kBuilder}}},
    {Term::kPig, {"pig", kWeight, 0, 2000, 200,
        "cents for keeping the pig", {Part::kPig}}},
    {Term::kBarn, {"barn", kWeight, 0, 8000, 500,
        "cents for keeping the barn", {Part::kBarn}}},
    {Term::kGoods, {"goods", kWeight, 0, 400, 40,
        "cents for each token of goods", {Part::kGoods}}},
    {Term::kTitles, {"titles", kWeight, 0, 200, 25,
        "% value of the present standing in goods, king and robber baron, far from the end", {Part::kGoods, Part::kKing, Part::kRobberBaron}}},
    {Term::kGold, {"gold", kWeight, 0, 400, 40,
        "cents for each ingot, beyond what it adds now", {Part::kGold}}},
    {Term::kAbbey, {"abbey", kWeight, 0, 3000, 350,
        "cents for keeping the abbey", {Part::kAbbey}}},
    {Term::kBridge, {"bridge", kWeight, 0, 1500, 200,
        "cents for keeping a bridge", {Part::kBridge}}},
    {Term::kCastle, {"castle", kWeight, 0, 2000, 200,
        "cents that a follower in a castle will score", {Part::kCastle}}},
    {Term::kBid, {"bid", kWeight, 0, 200, 20,
        "% of a tile's use to it that it will pay", {Part::kBazaar}}},
    {Term::kTowerPiece, {"tower_piece", kWeight, 0, 2000, 200,
        "cents for keeping a tower piece", {Part::kTower}}},
    {Term::kPrisoner, {"prisoner", kWeight, 0, 1000, 200,
        "cents that a follower in prison costs its owner", {Part::kTower}}},
    {Term::kTowerDanger, {"tower_danger", kWeight, 0, 200, 25,
        "% of a new follower's stake at risk where one more tower piece can reach it", {Part::kTower}}},
    {Term::kFairy, {"fairy", kWeight, 0, 500, 60,
        "cents for the fairy's points at the start of turns", {Part::kFairy}}},
    {Term::kDragonDanger, {"dragon_danger", kWeight, 0, 100, 12,
        "% of a follower's stake at risk beside the dragon", {Part::kDragon}}},
    {Term::kPlagueDanger, {"plague_danger", kWeight, 0, 100, 15,
        "% of a follower's stake at risk beside the plague", {Part::kPlague}}},
    {Term::kCrown, {"crown", kWeight, 0, 200, 25,
        "% value of a crown's points", {Part::kWheel}}},
    {Term::kDistrict, {"district", kWeight, 0, 10000, 400,
        "cents for a follower in Carcassonne", {Part::kCount}}},
    {Term::kEntry, {"entry", kWeight, 0, 10000, 200,
        "cents for a placement that pays only rivals, and so lets a follower enter Carcassonne", {Part::kCount}}},
    {Term::kBuilding, {"building", kWeight, 0, 400, 40,
        "cents for keeping a little building", {Part::kLittleBuildings}}},
    {Term::kTunnel, {"tunnel", kWeight, 0, 400, 40,
        "cents for keeping a tunnel token", {Part::kTunnel}}},
    {Term::kMessage, {"message", kWeight, 0, 1500, 200,
        "cents for a marker on a dark space", {Part::kMessages}}},
    {Term::kPrivilege, {"privilege", kWeight, 0, 2000, 200,
        "cents for La Porxada's privilege", {Part::kLaPorxada}}},
    {Term::kTeacher, {"teacher", kWeight, 0, 1500, 200,
        "cents for taking the teacher", {Part::kSchool}}},
    {Term::kAbbot, {"abbot", kWeight, -2000, 800, 300,
        "cents for keeping the abbot rather than a small follower", {Part::kAbbot}}},
    {Term::kRecall, {"recall", kWeight, -1500, 1500, 300,
        "cents for having the abbot back, beyond any other follower", {Part::kAbbot}}},
    {Term::kShepherd, {"shepherd", kWeight, 0, 1500, 200,
        "cents for the shepherd on a field that can grow", {Part::kShepherd}}},
    {Term::kFlock, {"flock", kWeight, 0, 150, 20,
        "% of a flock's sheep that it expects to score later", {Part::kShepherd}}},
    {Term::kHill, {"hill", kWeight, 0, 500, 60,
        "cents for a follower on a hill", {Part::kHill}}},
    {Term::kRingmaster, {"ringmaster", kWeight, -300, 1000, 100,
        "cents for keeping the ringmaster rather than a small follower", {Part::kRingmaster}}},
    {Term::kCircus, {"circus", kWeight, 0, 200, 20,
        "% of an animal's points that a follower beside the big top expects", {Part::kCircus}}},
    {Term::kAcrobat, {"acrobat", kWeight, 0, 200, 20,
        "% value of an acrobat's points", {Part::kAcrobats}}},
    {Term::kPriorGrowth, {"prior_growth", kWeight, 0, 3000, 300,
        "cents that a prior's row and column will yet grow by", {Part::kPrior}}},
    {Term::kWatchtower, {"watchtower", kWeight, 0, 300, 30,
        "% value of a watchtower's bonus, by the chance of earning it", {Part::kWatchtower}}},
    // Restrictions
    {Term::kFirstFarmerTile, {"first_farmer_tile", kRestriction, 0, 500, 0,
        "places no farmer before this many tiles have been played"}},
    {Term::kMaxFarmers, {"most_farmers", kRestriction, 0, kMaxFollowers, 0,
        "farmers that it may have at once"}},
    {Term::kMaxKnights, {"most_knights", kRestriction, 0, kMaxFollowers, 0,
        "the same for knights"}},
    {Term::kMaxThieves, {"most_thieves", kRestriction, 0, kMaxFollowers, 0,
        "the same for thieves"}},
    {Term::kMaxMonks, {"most_monks", kRestriction, 0, kMaxFollowers, 0,
        "the same for monks"}},
    {Term::kKeepFollowers, {"keep_followers", kRestriction, 0, kMaxFollowers, 0,
        "followers that it always keeps in hand"}},
    {Term::kHighestBid, {"highest_bid", kRestriction, 0, 100, 0,
        "the most that it bids at a bazaar; 0 never bids", {Part::kBazaar}}},
    // The budget of both bots
    {Term::kShortlist, {"shortlist", kBudget, 0, 1000, 0,
        "placements that it values exactly, after estimating all, or more if estimates prove far off; 0 values all exactly; 1 and 2 take more short cuts"}},
    // The budget of `search`
    {Term::kEffort, {"effort", kBudget, 1, 100000000, 0,
        "tiles that `search` plays ahead for one move"}},
    {Term::kDepth, {"depth", kBudget, 1, 500, 0,
        "tiles that one look ahead runs for; half as many among many moves, and half as many again between the last two"}},
    {Term::kCandidates, {"candidates", kBudget, 1, 200, 0,
        "moves that `search` chooses among"}},
}};
// clang-format on

constexpr std::array<SettingInfo, kTerms> kSettings = [] {
  std::array<SettingInfo, kTerms> settings{};
  for (int term = 0; term < kTerms; ++term) {
    if (Index(kTermInfo[term].term) != term) throw std::logic_error("the terms are out of order");
    settings[term] = kTermInfo[term].setting;
  }
  return settings;
}();

// Each weight that changes as the game runs out, and the one that says by how much.
constexpr auto kLateTerms = std::to_array<std::pair<Term, Term>>({
    {Term::kDrawShare, Term::kLateDrawShare},
    {Term::kRoadRisk, Term::kLateRoadRisk},
    {Term::kCityPoints, Term::kLateCityPoints},
    {Term::kMonasteryPoints, Term::kLateMonasteryPoints},
    {Term::kFieldPoints, Term::kLateFieldPoints},
    {Term::kFieldJoin, Term::kLateFieldJoin},
    {Term::kRivalJoin, Term::kLateRivalJoin},
    {Term::kClaimApproach, Term::kLateClaimApproach},
    {Term::kTrapped, Term::kLateTrapped},
});

}  // namespace

Terms::Terms(const Settings& settings, const Ruleset& rules)
    : counts_(Defaults::BuiltIn().For(rules.config())),
      field_rate_(kOne * rules.config().points.field_city / PointValues().field_city) {
  for (int term = 0; term < kTerms; ++term) {
    const SettingInfo& setting = kSettings[term];
    if (const auto changed = settings.find(std::string(setting.name)); changed != settings.end()) {
      has_restrictions_ |= setting.role == kRestriction && changed->second != counts_[term];
      counts_[term] = changed->second;
    }
    shares_[term] = setting.role == kWeight ? counts_[term] * kOne / 100 : 0;
  }
  MoveTo(kLastStage / 4);
}

void Terms::MoveTo(int stage) {
  for (const auto& [term, late] : kLateTerms) {
    const int factor = kOne + (*this)[late] * (4 * stage - kLastStage) / (3 * kLastStage);
    shares_[Index(term)] = std::min(Count(term) * factor, kSettings[Index(term)].highest * kOne) / 100;
  }
  shares_[Index(Term::kFieldPoints)] = Scale((*this)[Term::kFieldPoints], field_rate_);
}

std::span<const SettingInfo> SettingsOfHeuristic() { return std::span(kSettings).first(Index(Term::kEffort)); }
std::span<const SettingInfo> SettingsOfSearch() { return kSettings; }

}  // namespace carcsim::heuristic
