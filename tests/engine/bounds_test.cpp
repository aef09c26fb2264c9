// No legal game reaches the end of a fixed list. The bounds follow from the tile data, with two of every box, so a new
// set that outgrows one fails here.

#include <gtest/gtest.h>

#include <functional>

#include "engine/game/audit.h"
#include "tests/engine/test_game.h"

namespace carcsim {
namespace {

RulesConfig TwoOfEveryBox(int players) {
  RulesConfig rules = RulesOf(players, kAllExpansions);
  rules.copies = 2;
  return rules;
}

class Bounds : public testing::Test {
 protected:
  // Over every tile of every set, and an abbey for each seat.
  int Sum(const std::function<int(const TileType&)>& of) const {
    int sum = kMaxPlayers * of(rules_[rules_.Abbey()]);
    for (size_t kind = 0; kind < rules_.types().size(); ++kind) {
      sum += rules_.CountOf(static_cast<TileKind>(kind)) * of(rules_.types()[kind]);
    }
    return sum;
  }
  int Tiles(Mark mark) const {
    return Sum([&](const TileType& type) { return type.Has(mark); });
  }
  int OverSegments(const std::function<int(const SegmentShape&)>& of) const {
    return Sum([&](const TileType& type) {
      int sum = 0;
      for (int index = 0; index < type.segment_count; ++index) sum += of(type.segments[index]);
      return sum;
    });
  }
  int Mouths() const {
    return OverSegments([](const SegmentShape& shape) { return shape.marks.Has(SegmentMark::kTunnelMouth); });
  }
  static int MostForAnyPlayers(int (*each)(int)) {
    int most = 0;
    for (int players = 1; players <= kMaxPlayers; ++players) most = std::max(most, players * each(players));
    return most;
  }

  Ruleset rules_{TwoOfEveryBox(kMaxPlayers)};
  const int tiles_ = Sum([](const TileType&) { return 1; });
  const int bridges_ = MostForAnyPlayers(bridges::PiecesEach);  // As many castles.
};

TEST_F(Bounds, TheBoardHoldsEveryTile) {
  EXPECT_GT(tiles_, 780);
  EXPECT_LE(tiles_, kMaxTiles);
  EXPECT_LE(2 * kMaxTiles + 2, Frontier::kVacantSlot);
  EXPECT_LE(Tiles(Mark::kMonastery), kMaxMonasteries);
  // The empty site, one that is written ahead, the tiles, their frontier and the monasteries' corners.
  EXPECT_LE(2 + tiles_ + (2 * tiles_ + 2) + 4 * Tiles(Mark::kMonastery), kMaxSites);
  const int stands = count::kDistricts.size() + wheel::kSectors;
  EXPECT_LE(1 + OverSegments([](const SegmentShape&) { return 1; }) + bridges_ + stands, kMaxSegments);
  EXPECT_LE(Tiles(Mark::kLake) + Mouths() / 2, Board::kMaxLinks);
  for (const TileType& type : rules_.types()) EXPECT_LE(type.line_count, kMaxLinesOnTile) << type.id;
}

TEST_F(Bounds, AFeatureHoldsAllThatCanMerge) {
  EXPECT_LE(Sum([](const TileType& type) { return type.city_count > 1; }), Members::kCapacity);
  EXPECT_LE(Sum([](const TileType& type) { return type.RoadCount() > 1; }) + bridges_, Members::kCapacity);
  // A completed city has two segments of one edge, or a ring of four others, or touches an abbey. Carcassonne has a
  // number too.
  const int quarters = OverSegments(
      [](const SegmentShape& shape) { return shape.facts.Is(FeatureKind::kCity) * (1 + (shape.facts.open == 1)); });
  EXPECT_LE(quarters / 4 + 4 * kMaxPlayers + 1, Members::kCapacity);
  EXPECT_LE(OverSegments([](const SegmentShape& shape) { return shape.facts.pennants; }), 255 - 2 * kSmallFollowers);
  for (int kind = 0; kind < kGoods; ++kind) {
    EXPECT_LE(OverSegments([&](const SegmentShape& shape) { return shape.facts.Goods(kind); }), 31);
  }
  EXPECT_LE(little_buildings::kBuildingKinds * MostForAnyPlayers(little_buildings::OfEachKind), 31);
}

TEST_F(Bounds, EachSetHoldsItsPieces) {
  EXPECT_LE(Tiles(Mark::kTower), tower::kBases);
  EXPECT_LE(Tiles(Mark::kLake), ferries::kLakes);
  EXPECT_LE(Tiles(Mark::kOutbreak), plague::kTokens);
  EXPECT_LE(2 * Tiles(Mark::kGold), gold_mines::kIngots);
  EXPECT_LE(Mouths(), tunnel::kMouths);
  EXPECT_LE(bridges_, decltype(castles::Pieces::built)::capacity());
  EXPECT_EQ(OverSegments([](const SegmentShape& shape) { return shape.facts.traits.Has(Trait::kSchool); }),
            school::kRoads);
}

TEST_F(Bounds, APartHoldsAllThatItCanComplete) {
  const int touched = 4 * Tiles(Mark::kLake) + 4 + 2;  // Landings, an abbey's sides, a bridge and a tunnel.
  EXPECT_LE(touched, decltype(Tabletop::touched)::capacity());
  EXPECT_LE(kMaxLinesOnTile + 9 + touched + bridges_, decltype(Tabletop::completed)::capacity());
  // An owner needs a follower; the others are for the fairy, a rose and the teacher.
  EXPECT_LE(kFollowers.Count() + 3, decltype(Round::awards)::capacity());
}

TEST_F(Bounds, ADecisionHoldsAllItsOptions) {
  const int anywhere = OverSegments(
      [](const SegmentShape& shape) { return OnePerKind(FollowersAllowedOn(shape.facts.kind).Of(0)).Count(); });
  // The longest list is a portal's action: each follower anywhere, and each other action of every kind.
  const int others = 5 * bridges_ + 3 * kMaxSegmentsOnTile + 3 * kFigureNumbers + tower::kBases + 3 * wheel::kSectors +
                     tunnel::kMaxPairs * tunnel::kMouths + 5 * kMaxPlayers + 32;
  EXPECT_LE(anywhere + others, Decision::kMaxOptions);
  EXPECT_LE(2 * kMaxSegments + 1, Decision::kMaxOptions) << "mage and witch";

  RulesConfig widest;
  EXPECT_ANY_THROW(widest.SetOption("bid-cap", "101"));
  EXPECT_ANY_THROW(widest.SetOption("catapult-scatter", "6"));
  EXPECT_LE(kMaxPlayers * 101, Decision::kMaxOptions);
  EXPECT_LE(11 * 11, decltype(Decision::weights)::capacity());
  EXPECT_LE(2 * (kFollowers | kHelpers).Count(), decltype(Decision::weights)::capacity()) << "hit or miss";
}

TEST(Audit, TwoOfEveryBox) {
  for (const BotKind bot : {BotKind::kRandom, BotKind::kGreedy, BotKind::kHeuristic}) {
    TestGame game(TwoOfEveryBox(4 + Index(bot)), Index(bot));
    Bot player({.kind = bot}, *game.state().rules);
    for (Random random; game.Ask();) {
      const bool is_chance = game.decision().ask < Ask::kPlacement;
      if (game.decision().step == Step::kDraw && game.state().pile.Remaining() % 8 == 0) {
        ASSERT_EQ(Audit(game.state()), "") << Name(bot);
      }
      game.Answer(is_chance ? game.AnyAnswer() : player.Choose(game.state(), game.decision(), random));
    }
    EXPECT_GT(game.state().board.tiles().size(), 740);
  }
}

// Plays a game of all sets in which every tile goes where `wish` is highest, and returns the cells that have a tile.
std::vector<Cell> PlayShaped(const std::function<int(Cell)>& wish) {
  TestGame game(RulesOf(kMaxPlayers, kAllExpansions), 1);
  const Board& board = game.state().board;
  while (game.Ask()) {
    Action answer = game.AnyAnswer();
    if (answer.verb == Verb::kPlace) {
      for (const Action option : ListOptions(game.state(), game.decision())) {
        if (option.verb == Verb::kPlace && wish(board[option.site].cell) > wish(board[answer.site].cell))
          answer = option;
      }
    }
    game.Answer(answer);
    if (game.Ask({Step::kTakeTile})) continue;
    const std::string fault = Audit(game.state());
    EXPECT_EQ(fault, "");
    if (!fault.empty()) break;
  }
  std::vector<Cell> cells;
  for (const SiteId site : board.tiles()) cells.push_back(board[site].cell);
  return cells;
}

TEST(AuditedShapes, AMapMayRunFarInAnyDirection) {
  for (const Cell way : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}, Cell{-1, 1}}) {
    const auto progress = [&](Cell cell) { return cell.x * way.x + cell.y * way.y; };
    EXPECT_GT(progress(std::ranges::max(PlayShaped(progress), {}, progress)), 200);
  }
}

TEST(AuditedShapes, AMapMayBePackedTight) {
  const std::vector<Cell> cells = PlayShaped([](Cell cell) { return -cell.SquaredLength(); });
  EXPECT_GT(std::ranges::count_if(cells, [](Cell cell) { return cell.SquaredLength() <= 14 * 14; }), 380);
}

}  // namespace
}  // namespace carcsim
