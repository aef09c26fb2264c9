#include "analysis/odds/draw_odds.h"

#include <algorithm>

#include "engine/records/notation.h"

namespace carcsim {

void DrawOdds::CountTiles(const KindSet& kinds) {
  kind = Kind::kCount;
  wanted = {kinds};
  quota = {asked.at_least.value_or(asked.at_most ? 0 : 1), asked.at_most.value_or(kLargestPile)};
  const QuotaChances chances = ChancesOfQuota(draws, left.InPile(kinds), left.InHands(kinds), quota);
  by_seat = chances.by_seat;
  outcomes = {{"any_player", "any one player", chances.any_player},
              {"every_player", "every player", chances.every_player},
              {"together", "all players together", chances.together}};
}

void DrawOdds::RaceFor(std::vector<KindSet> needs) {
  kind = Kind::kFirst;
  wanted = std::move(needs);
  std::vector<SeatSet> wanted_by;
  for (size_t tile = 0; tile < left.counts.size(); ++tile) {
    SeatSet seats;
    for (Seat seat = 0; seat < draws.players; ++seat) seats.Set(seat, wanted[seat][tile]);
    if (!seats.Empty()) wanted_by.insert(wanted_by.end(), left.counts[tile], seats);
  }
  const auto holder =
      std::ranges::find_if(left.held, [&](HeldTile held) { return wanted[held.seat][Index(held.tile)]; });
  RaceChances chances{.first = std::vector<Chance>(draws.players)};
  if (holder == left.held.end()) {
    chances = ChancesOfRace(draws, wanted_by);
  } else {
    chances.first[holder->seat] = Certainty();
  }
  by_seat = chances.first;
  outcomes = {{"nobody", "nobody", chances.nobody}};
}

void DrawOdds::CountEachKind() {
  for (size_t tile = 0; tile < left.counts.size(); ++tile) {
    if (left.counts[tile] == 0) continue;
    kinds.push_back({static_cast<TileKind>(tile)});
    for (Seat seat = 0; seat < draws.players; ++seat)
      kinds.back().by_seat.push_back(ChanceOfAny(draws.tiles, draws.Of(seat), left.counts[tile]));
  }
}

std::vector<DrawOdds::Outcome> DrawOdds::AllOutcomes() const {
  std::vector<Outcome> all;
  all.reserve(by_seat.size() + outcomes.size());
  for (const Chance& chance : by_seat) all.push_back({PlayerName(all.size()), PlayerName(all.size()), chance});
  all.insert(all.end(), outcomes.begin(), outcomes.end());
  return all;
}

}  // namespace carcsim
