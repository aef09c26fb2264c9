#include "engine/expansions/cult.h"

#include "engine/game/figures.h"

namespace carcsim::cult {
namespace {

// The monasteries around `site` that are rivals of a shrine, or of any other monastery.
uint64_t RivalsAround(const Board& board, const Site& site, bool of_shrine) {
  uint64_t rivals = 0;
  for (const int number : Bits(site.monasteries)) {
    rivals |= uint64_t{board.FeatureOf(board.Monastery(number)).Has(Trait::kShrine) != of_shrine} << number;
  }
  return rivals;
}

}  // namespace

bool Allows(const State& state, const Site& site, const TileType& type) {
  if (!state.Has(Expansion::kCult)) return true;
  const Board& board = state.board;
  const bool shrine = type.Has(Mark::kShrine);
  const uint64_t rivals = RivalsAround(board, site, shrine);
  if (rivals == 0) return true;
  return std::has_single_bit(rivals) &&
         RivalsAround(board, board.SiteOf(board.Monastery(std::countr_zero(rivals))), !shrine) == 0;
}

void SettleChallenges(State& state) {
  const Board& board = state.board;
  for (const Completion& completion : state.completed) {
    const Feature& winner = board[completion.feature];
    if (!winner.Is(FeatureKind::kMonastery) || completion.owners.Empty()) continue;
    const Site& site = board.SiteOf(static_cast<SegmentId>(completion.feature));
    for (const int number : Bits(RivalsAround(board, site, winner.Has(Trait::kShrine)))) {
      const Feature& rival = board.FeatureOf(board.Monastery(number));
      if (rival.Complete() || !rival.Occupied()) continue;
      state.Count(Event::kChallengeLost);
      ReturnAll(state, rival.figures);
    }
  }
}

}  // namespace carcsim::cult
