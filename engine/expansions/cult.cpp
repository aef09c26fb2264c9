#include "engine/expansions/cult.h"

#include "engine/game/figures.h"

namespace carcsim::cult {
namespace {

bool IsRival(const Feature& other, bool of_shrine) {
  return other.IsCloister() && other.Has(Trait::kShrine) != of_shrine;
}

// The monasteries around `site` that are rivals of a shrine, or of any other monastery.
ByteList RivalsAround(const Board& board, const Site& site, bool of_shrine) {
  ByteList rivals;
  for (const int number : site.monasteries) {
    if (IsRival(board.FeatureOf(board.Monastery(number)), of_shrine)) rivals.Add(number);
  }
  return rivals;
}

}  // namespace

bool Allows(const State& state, const Site& site, const TileType& type) {
  if (site.monasteries.Empty() || !state.Has(Part::kShrine)) return true;
  const Board& board = state.board;
  const bool shrine = type.Has(Mark::kShrine);
  const ByteList rivals = RivalsAround(board, site, shrine);
  if (rivals.Empty()) return true;
  return rivals.HasOne() && RivalsAround(board, board.SiteOf(board.Monastery(*rivals)), !shrine).Empty();
}

bool LosesTo(const Feature& other, const Feature& winner) {
  return IsRival(other, winner.Has(Trait::kShrine)) && other.Occupied() && !other.Complete();
}

void SettleChallenges(State& state) {
  const Board& board = state.board;
  for (const Completion& completion : state.completed) {
    const Feature& winner = board[completion.feature];
    if (!winner.IsCloister() || completion.owners.Empty()) continue;
    const Site& site = board.SiteOf(static_cast<SegmentId>(completion.feature));
    for (const int number : site.monasteries) {
      const Feature& rival = board.FeatureOf(board.Monastery(number));
      if (!LosesTo(rival, winner)) continue;
      state.Count(Event::kChallengeLost);
      ReturnAll(state, rival.figures);
    }
  }
}

}  // namespace carcsim::cult
