#include "analysis/odds/prospects.h"

#include <gmock/gmock.h>

#include <algorithm>

#include "engine/records/notation.h"
#include "tests/analysis/odds/played_games.h"

namespace carcsim {
namespace {

using testing::ElementsAre;

const Hole& HoleIn(const Prospects& prospects, Cell cell) {
  return prospects.holes.at(std::ranges::find(prospects.holes, cell, &Hole::cell) - prospects.holes.begin());
}

Prospects ProspectsIn(const SharedPosition& position) {
  return ProspectsOf(position->state, TilesLeftIn(position->state));
}

// A pile of only these tiles, with p1 to draw.
TilesLeft PileOf(const State& state, std::initializer_list<std::string_view> names) {
  std::vector<int> counts(state.rules->types().size());
  for (const std::string_view name : names) ++counts[Index(state.rules->FindTile(name))];
  return TilesLeftOf(*state.rules, counts, 0, 0);
}

// p1's city of three tiles is open at 0,-2 and at 1,-1.
constexpr const char* kCityWithTwoEnds = "draw R\np1 place 0,-1 90\np1 deploy small 0,-1 city:N\n";

TEST(Prospects, PutTheCellsOfAnOccupiedFeatureFirst) {
  const Prospects prospects = ProspectsIn(TypedPosition(kCityWithTwoEnds));
  ASSERT_EQ(prospects.holes.size(), 6);
  EXPECT_EQ(prospects.holes[0].cell, (Cell{0, -2}));
  EXPECT_EQ(prospects.holes[0].needs, "xxCx");
  EXPECT_EQ(prospects.holes[1].cell, (Cell{1, -1}));
  EXPECT_EQ(prospects.holes[1].PointsAtStake(), 6);
  EXPECT_TRUE(prospects.holes[2].stakes.empty());
  ASSERT_EQ(prospects.features.size(), 1);
  EXPECT_EQ(prospects.features[0].points_now, 2);
  EXPECT_EQ(prospects.features[0].points_finished, 8);
}

TEST(Prospects, CountAFarmersGainFromACityBeside) {
  const Prospects prospects = ProspectsIn(TypedPosition("draw U\np1 place 1,0 0\np1 deploy small 1,0 field:NL\n"));
  EXPECT_EQ(prospects.holes[0].cell, (Cell{0, -1}));
  EXPECT_EQ(prospects.holes[0].PointsAtStake(), 3);
}

TEST(Prospects, TellTilesThatFitFromThoseThatClose) {
  const SharedPosition position = TypedPosition(kCityWithTwoEnds);
  const Prospect city = ProspectsOf(position->state, PileOf(position->state, {"E", "E", "C", "B"})).features.at(0);
  EXPECT_EQ(city.fitting_chances[0].exact, "1/2");
  EXPECT_EQ(city.closing_chances[0].exact, "1/6");
  EXPECT_FALSE(city.trapped);
}

TEST(Prospects, TrapAFollowerWhoseCellsNeedTheSameLastTile) {
  const SharedPosition position = TypedPosition(kCityWithTwoEnds);
  const Prospects prospects = ProspectsOf(position->state, PileOf(position->state, {"E", "B", "B"}));
  EXPECT_FALSE(HoleIn(prospects, {0, -2}).dead);
  EXPECT_TRUE(HoleIn(prospects, {1, 0}).dead);
  EXPECT_TRUE(prospects.features.at(0).trapped);
}

TEST(Prospects, CallNoHoleDeadThatAnAbbeyOrABridgeCanFill) {
  const SharedPosition with_abbeys = TypedPosition(kCityWithTwoEnds, "base abbey-mayor");
  const Prospects abbeys = ProspectsOf(with_abbeys->state, PileOf(with_abbeys->state, {"B"}));
  EXPECT_TRUE(HoleIn(abbeys, {0, -2}).by_abbey);
  EXPECT_FALSE(HoleIn(abbeys, {0, -2}).dead);
  EXPECT_FALSE(abbeys.features.at(0).trapped);

  const SharedPosition with_bridges = TypedPosition(kCityWithTwoEnds, "base bridges-castles-bazaars");
  const Prospects bridges = ProspectsOf(with_bridges->state, PileOf(with_bridges->state, {"B"}));
  EXPECT_TRUE(HoleIn(bridges, {1, 0}).by_bridge);
  EXPECT_EQ(HoleIn(bridges, {1, 0}).fitting, 0);
  EXPECT_TRUE(HoleIn(bridges, {0, -2}).dead);
}

TEST(Prospects, CountATileInHandAsItsHolders) {
  const SharedPosition position = TypedPosition(std::string(kCityWithTwoEnds) + "draw C\n");
  const TilesLeft left = TilesLeftIn(position->state);
  EXPECT_EQ(left.draws.tiles, 69);
  EXPECT_EQ(left.draws.order.front(), 0);
  TilesLeft few = PileOf(position->state, {"E", "B", "B"});
  few.held = left.held;
  const Prospects prospects = ProspectsOf(position->state, few);
  EXPECT_EQ(HoleIn(prospects, {0, -2}).fitting, 1);
  EXPECT_EQ(HoleIn(prospects, {0, -2}).chances[0].exact, "2/3");
  EXPECT_EQ(HoleIn(prospects, {0, -2}).chances[1].exact, "1");
  EXPECT_EQ(prospects.features.at(0).fitting_chances[1].exact, "1/3");
}

TEST(TilesLeft, NameWhatBreaksTheRotation) {
  const auto caveats = [](const std::string& sets) { return TilesLeftIn(TypedPosition("", sets)->state).caveats; };
  EXPECT_TRUE(caveats("base inns-cathedrals tower").Empty());
  EXPECT_EQ(caveats("base traders-builders"), EnumSet<Caveat>{Caveat::kBuilder});
  EXPECT_EQ(caveats("base bridges-castles-bazaars"), EnumSet<Caveat>{Caveat::kBazaar});
  EXPECT_EQ(caveats("base abbey-mayor"), EnumSet<Caveat>{Caveat::kAbbeys});
  EXPECT_EQ(caveats("base messages"), EnumSet<Caveat>{Caveat::kMessages});
  for (const char* waiting : {"base river", "base princess-dragon", "base plague"}) {
    EXPECT_EQ(caveats(waiting), EnumSet<Caveat>{Caveat::kWaitingTiles}) << waiting;
  }
}

TEST(TilesLeft, LetTheWinnersOfABazaarSkipADraw) {
  const SharedPosition position = TypedPosition(
      "draw BB/F.b\np1 place 0,1 0\nbazaar B C\np2 auction B 0\nexpect scores 0 0", "base bridges-castles-bazaars");
  const TilesLeft left = TilesLeftIn(position->state);
  ASSERT_EQ(left.held.size(), 2);
  EXPECT_EQ(left.held[0].seat, 1);
  EXPECT_EQ((*position->state.rules)[left.held[0].tile].letter, 'B');
  EXPECT_EQ(left.held[1].seat, 0);
  EXPECT_EQ((*position->state.rules)[left.held[1].tile].letter, 'C');
  EXPECT_THAT(std::span(left.draws.order).first(3), ElementsAre(1, 0, 1));
}

// The oracle places the tile on a copy of the board.
TEST(OpenCells, FindTheClosingTilesThatPlacingThemFinds) {
  const RulesConfig rules{.expansions = {Expansion::kBase, Expansion::kInnsCathedrals, Expansion::kAbbeyMayor}};
  const auto trial = std::make_unique<Board>();
  int closing_seen = 0;
  for (int game = 0; game < 4; ++game) {
    const SharedPosition position = PositionInRandomGame(rules, game, 60);
    const State& state = position->state;
    const std::vector<OpenCell> cells = OpenCellsOf(state);
    state.board.ForEachFeature([&](FeatureId id) {
      if (!state.board[id].IsLine()) return;
      for (const Cell cell : CellsToFill(state.board, id)) {
        const OpenCell& open = *std::ranges::find(cells, cell, &OpenCell::cell);
        const Site& site = state.board[state.board.SiteAt(cell)];
        int ends_here = 0;
        for (const Port port : Bits(site.ports & kMiddlePorts))
          ends_here += state.board.FeatureIdOf(site.Across(port)) == id;
        KindSet expected;
        for (size_t kind = 0; kind < state.rules->types().size(); ++kind) {
          for (Rotation rotation = 0; rotation < kRotations; ++rotation) {
            if (!open.fit_when[rotation][kind]) continue;
            trial->CopyUsed(state.board);
            trial->Place(state.board.SiteAt(cell), static_cast<TileKind>(kind), rotation);
            if (trial->FeatureOf(static_cast<SegmentId>(id)).open == state.board[id].open - ends_here)
              expected.set(kind);
          }
        }
        EXPECT_EQ(ClosingTiles(state, id, open), expected) << "game " << game << ", " << CellName(cell);
        closing_seen += expected.any();
      }
    });
  }
  EXPECT_GT(closing_seen, 50);
}

}  // namespace
}  // namespace carcsim
