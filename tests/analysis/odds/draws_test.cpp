// Each formula against going through every order of a small pile.
#include "analysis/odds/draws.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "engine/base/random.h"
#include "engine/text/input_error.h"

namespace carcsim {
namespace {

Draws InRotation(int players, int tiles, int draws) {
  Draws result{.players = players, .tiles = tiles};
  for (int draw = 0; draw < draws; ++draw) result.order.push_back(draw % players);
  return result;
}

// `pile` has a label for each tile. Orders that differ only in equal labels are equally many, so one of them will do.
std::string ShareOfOrders(std::vector<unsigned> pile, const std::function<bool(const std::vector<unsigned>&)>& holds) {
  std::ranges::sort(pile);
  int hits = 0, orders = 0;
  do {
    hits += holds(pile);
    ++orders;
  } while (std::next_permutation(pile.begin(), pile.end()));
  const int common = std::gcd(hits, orders);
  return std::to_string(hits / common) + (orders == common ? "" : "/" + std::to_string(orders / common));
}

std::vector<unsigned> RandomLabels(Random& random, int count, unsigned below) {
  std::vector<unsigned> labels(count);
  for (unsigned& label : labels) label = random.Below(below);
  return labels;
}

bool CanGiveEachCellATile(std::vector<unsigned> hand, int cells) {
  if (cells == 0) return true;
  for (unsigned& tile : hand) {
    if ((tile >> (cells - 1) & 1) == 0) continue;
    const unsigned used = std::exchange(tile, 0);
    if (CanGiveEachCellATile(hand, cells - 1)) return true;
    tile = used;
  }
  return false;
}

TEST(Draws, GiveTheKnownAnswers) {
  const Draws base = InRotation(2, 71, 71);
  EXPECT_EQ(ChancesOfQuota(base, 6, {}, {6}).any_player.exact, "2728/109411");
  EXPECT_NEAR(ChancesOfQuota(base, 6, {}, {2, 4}).every_player.value, 0.801336, 5e-7);
  EXPECT_EQ(ChanceOfAny(7, 3, 2).exact, "5/7");
  EXPECT_EQ(ChanceOfAny(10, 5, 4).exact, "41/42");
  EXPECT_EQ(ChanceOfAny(10, 5, 4).value, 41.0 / 42);
  const RaceChances race = ChancesOfRace(InRotation(2, 5, 5), std::array{SeatSet{0}, SeatSet{1}});
  EXPECT_EQ(race.first[0].exact, "9/20");
  EXPECT_EQ(race.first[1].exact, "1/4");
  EXPECT_EQ(race.nobody.exact, "3/10");
}

TEST(Draws, CountQuotasAsEveryOrderDoes) {
  Random random(1);
  for (int trial = 0; trial < 150; ++trial) {
    const int tiles = random.Below(10), players = 1 + random.Below(4);
    const Draws draws = InRotation(players, tiles, random.Below(tiles + 1));
    const std::vector<unsigned> pile = RandomLabels(random, tiles, 2);
    const PerSeat<int> held = {int(random.Below(2)), int(random.Below(2))};
    const int least = random.Below(3);
    const Quota quota = {least, least + int(random.Below(3))};
    const auto meets = [&](const std::vector<unsigned>& order, SeatSet seats) {
      int got = 0;
      for (const Seat seat : seats) got += seat < players ? held[seat] : 0;
      for (size_t draw = 0; draw < draws.order.size(); ++draw) got += seats.Has(draws.order[draw]) && order[draw];
      return got >= quota.min && got <= quota.max;
    };
    const auto how_many_meet = [&](const auto& order) {
      int count = 0;
      for (Seat seat = 0; seat < players; ++seat) count += meets(order, {seat});
      return count;
    };
    const QuotaChances chances = ChancesOfQuota(draws, std::ranges::count(pile, 1), held, quota);
    for (Seat seat = 0; seat < players; ++seat) {
      EXPECT_EQ(chances.by_seat[seat].exact, ShareOfOrders(pile, [&](auto& order) { return meets(order, {seat}); }));
    }
    EXPECT_EQ(chances.any_player.exact, ShareOfOrders(pile, [&](auto& order) { return how_many_meet(order) > 0; }));
    EXPECT_EQ(chances.every_player.exact,
              ShareOfOrders(pile, [&](auto& order) { return how_many_meet(order) == players; }));
    EXPECT_EQ(chances.together.exact, ShareOfOrders(pile, [&](auto& order) { return meets(order, {0, 1, 2, 3}); }));
  }
}

TEST(Draws, CoverCellsAsEveryOrderDoes) {
  Random random(2);
  for (int trial = 0; trial < 150; ++trial) {
    const int cells = 1 + random.Below(kMaxCellsCovered), tiles = random.Below(7), draws = random.Below(tiles + 1);
    const std::vector<unsigned> pile = RandomLabels(random, tiles, 1 << cells);
    const std::vector<unsigned> held = RandomLabels(random, random.Below(2), 1 << cells);
    TilesForCells classes{.cells = cells};
    for (const unsigned suits : pile) ++classes.tiles[suits];
    const auto covers = [&](const std::vector<unsigned>& order) {
      std::vector<unsigned> hand = held;
      hand.insert(hand.end(), order.begin(), order.begin() + draws);
      return CanGiveEachCellATile(hand, cells);
    };
    EXPECT_EQ(ChanceOfCovering(classes, draws, held).exact, ShareOfOrders(pile, covers)) << "trial " << trial;
  }
}

TEST(Draws, DoNotMultiplyTheChancesOfCellsThatShareATile) {
  // Two tiles of four suit both cells: each cell alone has 5/6, but the hand needs both tiles.
  EXPECT_EQ(ChanceOfCovering({.cells = 2, .tiles = {2, 0, 0, 2}}, 2, {}).exact, "1/6");
}

TEST(Draws, RunRacesAsEveryOrderDoes) {
  Random random(3);
  for (int trial = 0; trial < 100; ++trial) {
    const int tiles = random.Below(7), players = 2 + random.Below(2);
    const Draws draws = InRotation(players, tiles, trial % 2 == 0 ? tiles : random.Below(tiles + 1));
    std::vector<unsigned> pile = RandomLabels(random, tiles, 1 << players);
    std::vector<SeatSet> wanted_by;
    for (unsigned& seats : pile) {
      if (trial % 3 == 0) seats = seats % 2 * 3;  // The first two want the same tiles.
      if (seats != 0) wanted_by.push_back(SeatSet::FromBits(seats));
    }
    const auto share_of = [&](Seat winner) {
      return ShareOfOrders(pile, [&](const std::vector<unsigned>& order) {
        for (size_t draw = 0; draw < draws.order.size(); ++draw) {
          if (order[draw] >> draws.order[draw] & 1) return draws.order[draw] == winner;
        }
        return winner == kNobody;
      });
    };
    const RaceChances race = ChancesOfRace(draws, wanted_by);
    for (Seat seat = 0; seat < players; ++seat) EXPECT_EQ(race.first[seat].exact, share_of(seat)) << "trial " << trial;
    EXPECT_EQ(race.nobody.exact, share_of(kNobody)) << "trial " << trial;
  }
}

TEST(Draws, StayExactInTheLargestPile) {
  const Chance all = ChancesOfQuota(InRotation(2, kLargestPile, kLargestPile), 500, {}, {500}).by_seat[0];
  EXPECT_THAT(all.exact, testing::StartsWith("1/270288240945436569515614693625975275496152008446548287007392875"));
  EXPECT_NEAR(all.value * 2.702882409454366e299, 1, 1e-12);
}

TEST(Draws, RefuseARaceThatWouldTakeMinutes) {
  std::vector<SeatSet> wanted_by(300);
  for (int tile = 0; tile < 300; ++tile) wanted_by[tile].Add(tile % 6);
  EXPECT_THROW(ChancesOfRace(InRotation(6, 400, 400), wanted_by), InputError);
}

}  // namespace
}  // namespace carcsim
