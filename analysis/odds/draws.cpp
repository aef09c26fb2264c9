#include "analysis/odds/draws.h"

#include <algorithm>
#include <bit>
#include <boost/multiprecision/cpp_int.hpp>
#include <limits>
#include <map>
#include <numeric>
#include <tuple>

#include "engine/text/input_error.h"

namespace carcsim {
namespace {

using Ways = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

const Ways& Factorial(int n) {
  static const std::vector<Ways> kTable = [] {
    std::vector<Ways> table(kLargestPile + 1, 1);
    for (int i = 1; i <= kLargestPile; ++i) table[i] = table[i - 1] * i;
    return table;
  }();
  return kTable.at(n);
}

Ways Choose(int n, int k) { return k < 0 || k > n ? 0 : Factorial(n) / (Factorial(k) * Factorial(n - k)); }

Chance Share(Ways part, Ways whole) {
  if (part == 0) return {};
  if (part == whole) return Certainty();
  const Ways common = gcd(part, whole);
  part /= common;
  whole /= common;
  const bool fits_double = msb(whole) < std::numeric_limits<double>::digits;
  const double value = fits_double
                           ? part.convert_to<double>() / whole.convert_to<double>()
                           : static_cast<double>(part.convert_to<long double>() / whole.convert_to<long double>());
  return {value, part.str() + "/" + whole.str()};
}

struct Hand {
  int draws, held;
};

// The ways to put the wanted tiles into the pile so that each hand meets the quota, or so that each misses it.
Ways WaysToDeal(int tiles, int wanted, std::span<const Hand> hands, Quota quota, bool meets) {
  std::vector<Ways> by_dealt(wanted + 1);
  by_dealt[0] = 1;
  int undrawn = tiles;
  for (const auto [draws, held] : hands) {
    std::vector<Ways> next(wanted + 1);
    for (int got = 0; got <= std::min(draws, wanted); ++got) {
      if ((held + got >= quota.min && held + got <= quota.max) != meets) continue;
      const Ways places = Choose(draws, got);
      for (int dealt = 0; dealt + got <= wanted; ++dealt) next[dealt + got] += by_dealt[dealt] * places;
    }
    by_dealt = std::move(next);
    undrawn -= draws;
  }
  Ways ways = 0;
  for (int dealt = 0; dealt <= wanted; ++dealt) ways += by_dealt[dealt] * Choose(undrawn, wanted - dealt);
  return ways;
}

// A bit for each set of cells to which a hand can give separate tiles.
using Coverable = unsigned;
constexpr Coverable kEmptyHand = 1;

Coverable WithTile(Coverable hand, CellSet suits) {
  Coverable grown = hand;
  for (const int covered : Bits(hand)) {
    for (const int cell : Bits(suits)) grown |= 1U << (covered | 1 << cell);
  }
  return grown;
}

// Inclusion and exclusion over the draws that bring a wanted tile. Players who want the same tiles are one team.
class Misses {
 public:
  Misses(const Draws& draws, std::span<const SeatSet> wanted_by) : tiles_(draws.tiles) {
    FormTeams(draws, wanted_by);
    size_t size = 1;
    for (Team& team : teams_) {
      team.stride = size;
      size *= team.max_hits + 1;
      if (size > kLargestTable)
        throw InputError("too many players want too many tiles; ask about fewer, or use --within");
    }
    ways_.resize(size);
    ways_[0] = 1;
    for (const SeatSet seats : wanted_by) AddTile(seats);
    for (size_t index = 0; index < size; ++index) {
      int hits = 0;
      for (const Team& team : teams_) hits += team.HitsAt(index);
      if (ways_[index] != 0) ways_[index] *= Factorial(tiles_ - hits);
    }
  }

  void AddDraw(Seat seat) {
    for (Team& team : teams_) team.draws += team.seats.Has(seat);
  }
  // The orders of the pile in which none of the draws so far brings its player a wanted tile.
  Ways Orders() const { return Sum(static_cast<int>(teams_.size()), 0); }

 private:
  static constexpr size_t kLargestTable = 300'000;

  struct Team {
    SeatSet seats;
    int max_hits = 0, draws = 0;
    size_t stride = 0;

    int HitsAt(size_t index) const { return static_cast<int>(index / stride % (max_hits + 1)); }
  };

  void FormTeams(const Draws& draws, std::span<const SeatSet> wanted_by) {
    std::map<std::vector<bool>, SeatSet> by_wishes;
    for (Seat seat = 0; seat < draws.players; ++seat) {
      std::vector<bool> wishes;
      for (const SeatSet seats : wanted_by) wishes.push_back(seats.Has(seat));
      by_wishes[wishes].Add(seat);
    }
    for (const auto& [wishes, seats] : by_wishes) {
      int all_draws = 0;
      for (const Seat seat : seats) all_draws += draws.Of(seat);
      teams_.push_back({.seats = seats, .max_hits = std::min<int>(all_draws, std::ranges::count(wishes, true))});
    }
  }

  void AddTile(SeatSet seats) {
    for (size_t index = ways_.size(); index-- > 0;) {
      for (const Team& team : teams_) {
        if (seats.HasAny(team.seats) && team.HitsAt(index) > 0) ways_[index] += ways_[index - team.stride];
      }
    }
  }

  // Horner's rule, one team at a time: j hits fall on d draws in d (d - 1) ... (d - j + 1) ways, with the sign (-1)^j.
  Ways Sum(int teams, size_t index) const {
    if (teams == 0) return ways_[index];
    const Team& team = teams_[teams - 1];
    Ways sum = 0;
    for (int hits = std::min(team.max_hits, team.draws); hits >= 0; --hits) {
      sum *= hits - team.draws;
      sum += Sum(teams - 1, index + hits * team.stride);
    }
    return sum;
  }

  int tiles_;
  std::vector<Team> teams_;
  // By a number of hits for each team: the ways to pick that many different tiles for them, and to order the rest.
  std::vector<Ways> ways_;
};

}  // namespace

int Draws::Of(Seat seat) const { return static_cast<int>(std::ranges::count(order, seat)); }

Chance ChanceOfAny(int tiles, int draws, int wanted) {
  const Ways all = Choose(tiles, wanted);
  return Share(all - Choose(tiles - draws, wanted), all);
}

QuotaChances ChancesOfQuota(const Draws& draws, int wanted, const PerSeat<int>& held, Quota quota) {
  const Ways all = Choose(draws.tiles, wanted);
  QuotaChances chances;
  std::vector<Hand> hands;
  Hand together{0, 0};
  for (Seat seat = 0; seat < draws.players; ++seat) {
    const Hand hand = hands.emplace_back(Hand{draws.Of(seat), held[seat]});
    chances.by_seat.push_back(Share(WaysToDeal(draws.tiles, wanted, {&hand, 1}, quota, true), all));
    together = {together.draws + hand.draws, together.held + hand.held};
  }
  chances.any_player = Share(all - WaysToDeal(draws.tiles, wanted, hands, quota, false), all);
  chances.every_player = Share(WaysToDeal(draws.tiles, wanted, hands, quota, true), all);
  chances.together = Share(WaysToDeal(draws.tiles, wanted, {&together, 1}, quota, true), all);
  return chances;
}

// Counts the hands that fail. Tiles that suit the same s cells are a class, of which more than s do no more good than
// s; and "s or more" is "any number" less each smaller number. So each term fixes how many tiles come from some
// classes, and leaves the rest of the hand to come freely from the others.
Chance ChanceOfCovering(const TilesForCells& pile, int draws, std::span<const CellSet> held) {
  const CellSet all_cells = (1U << pile.cells) - 1;
  using Term = std::tuple<Coverable, int, int>;  // With the number of fixed draws, and of free tiles.
  std::map<Term, Ways> terms = {{{std::accumulate(held.begin(), held.end(), kEmptyHand, WithTile), 0, 0}, 1}};
  for (CellSet suits = 0; suits <= all_cells; ++suits) {
    std::map<Term, Ways> next;
    const auto add = [&](Coverable hand, int fixed, int free, const Ways& ways) {
      if (ways != 0 && (hand >> all_cells & 1) == 0) next[{hand, fixed, free}] += ways;
    };
    const int enough = std::popcount(suits);
    std::vector<Ways> picks(enough);
    for (int count = 0; count < enough; ++count) picks[count] = Choose(pile.tiles[suits], count);
    for (const auto& [term, ways] : terms) {
      auto [hand, fixed, free] = term;
      for (int count = 0; count < enough; ++count, hand = WithTile(hand, suits)) {
        add(hand, fixed + count, free, ways * picks[count]);
      }
      add(hand, fixed, free + pile.tiles[suits], ways);
      for (int count = 0; count < enough; ++count) add(hand, fixed + count, free, -ways * picks[count]);
    }
    terms = std::move(next);
  }
  const Ways all = Choose(std::accumulate(pile.tiles.begin(), pile.tiles.end(), 0), draws);
  Ways failing = 0;
  for (const auto& [term, ways] : terms) {
    if (ways != 0) failing += ways * Choose(std::get<2>(term), draws - std::get<1>(term));
  }
  return Share(all - failing, all);
}

RaceChances ChancesOfRace(const Draws& draws, std::span<const SeatSet> wanted_by) {
  Misses misses(draws, wanted_by);
  const Ways& all = Factorial(draws.tiles);
  std::vector<Ways> wins(draws.players);
  Ways undecided = all;
  for (const Seat seat : draws.order) {
    if (undecided == 0) break;
    misses.AddDraw(seat);
    wins[seat] += undecided;
    undecided = misses.Orders();
    wins[seat] -= undecided;
  }
  RaceChances chances{.nobody = Share(undecided, all)};
  for (const Ways& ways : wins) chances.first.push_back(Share(ways, all));
  return chances;
}

}  // namespace carcsim
