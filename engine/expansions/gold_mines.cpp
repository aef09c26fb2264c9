#include "engine/expansions/gold_mines.h"

#include <tuple>

#include "engine/game/scoring.h"

namespace carcsim::gold_mines {
namespace {

using Claims = std::array<SeatSet, kIngots>;

void AddIngot(State& state, SiteId site) {
  state.Count(Event::kGoldPlaced);
  for (Heap& heap : state.gold_mines.heaps) {
    if (heap.site != site) continue;
    ++heap.ingots;
    return;
  }
  state.gold_mines.heaps.push_back({site, 1});
}

// Says whether there was one for `seat` to take.
bool TakeIngot(State& state, const Claims& claims, Seat seat) {
  auto& heaps = state.gold_mines.heaps;
  const auto rank = [&](int index) {
    const Cell cell = state.board[heaps[index].site].cell;
    return std::tuple(-PopCount(claims[index].bits()), cell.y, cell.x);
  };
  int best = -1;
  for (int index = 0; index < heaps.size(); ++index) {
    if (heaps[index].ingots > 0 && claims[index].Has(seat) && (best < 0 || rank(index) < rank(best))) best = index;
  }
  if (best < 0) return false;
  --heaps[best].ingots;
  ++state.gold_mines.held[seat];
  state.Count(Event::kGoldTaken);
  return true;
}

}  // namespace

void OfferIngot(State& state, Decision& decision) {
  for (const Cell offset : kAround) {
    const SiteId near = state.board.TileAt(state.TileSite().cell + offset);
    if (near != kNoSite) decision.Add(AtSite(Verb::kGold, near));
  }
  decision.Require(state.player);
}

void PlaceIngots(State& state, Action action) {
  AddIngot(state, state.part.site);
  AddIngot(state, action.site);
}

bool Reaches(const State& state, FeatureId feature, const Site& site) {
  const Board& board = state.board;
  if (board[feature].Is(FeatureKind::kCastle)) return castles::Find(state, feature).FiefHas(site.cell);
  if (board[feature].Is(FeatureKind::kMonastery)) {
    return (board.SiteOf(static_cast<SegmentId>(feature)).cell - site.cell).SquaredLength() <= 2;
  }
  bool reached = false;
  board.ForEachSegmentOn(site, [&](SegmentId segment) { reached |= board.FeatureIdOf(segment) == feature; });
  return reached;
}

void ShareOut(State& state) {
  auto& heaps = state.gold_mines.heaps;
  Claims claims{};
  SeatSet claimants;
  for (const auto& [feature, owners, value] : state.completed) {
    for (int index = 0; index < heaps.size() && !owners.Empty(); ++index) {
      if (!Reaches(state, feature, state.board[heaps[index].site])) continue;
      claims[index] = claims[index] | owners;
      claimants = claimants | owners;
    }
  }
  if (claimants.Empty()) return;
  for (Seat seat = state.player; !claimants.Empty(); seat = state.SeatAfter(seat)) {
    if (!TakeIngot(state, claims, seat)) claimants.Remove(seat);
  }
  for (int index = heaps.size() - 1; index >= 0; --index) {
    if (heaps[index].ingots == 0) heaps.Erase(index);
  }
}

void ScoreAtEnd(const State& state, FinalScores& scores) {
  for (const Seat seat : state.AllSeats()) scores.Add(seat, Worth(state.gold_mines.held[seat]), PointSource::kGold);
}

}  // namespace carcsim::gold_mines
