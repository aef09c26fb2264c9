#include "analysis/odds/position_odds.h"

#include <algorithm>
#include <array>

#include "engine/records/notation.h"

namespace carcsim {
namespace {

// A run that was interrupted at once has no counts.
Fate FateOf(const google::protobuf::Map<std::string, v1::SeatCounts>& section, const std::string& name,
            const PositionOdds& odds) {
  const uint64_t games = odds.simulation->tally().games();
  const auto counts = section.find(name);
  Fate fate;
  uint64_t total = 0;
  for (const Seat seat : odds.state().AllSeats()) {
    const uint64_t count = counts == section.end() ? 0 : counts->second.games(seat);
    fate.by_seat.push_back(EstimateProportion(count, games));
    total += count;
  }
  fate.total = EstimateProportion(std::min(total, games), games);
  return fate;
}

}  // namespace

PositionOdds::PositionOdds(SharedPosition of)
    : position(std::move(of)), left(TilesLeftIn(state())), prospects(ProspectsOf(state(), left)) {}

Fate PositionOdds::Drawn(const Hole& hole) const {
  return FateOf(simulation->tally().fates().drawn(), CellName(hole.cell), *this);
}

Fate PositionOdds::Filled(const Hole& hole) const {
  return FateOf(simulation->tally().fates().filled(), CellName(hole.cell), *this);
}

Fate PositionOdds::Finished(const Prospect& feature) const {
  return FateOf(simulation->tally().fates().finished(), PlaceName(state().board, feature.follower), *this);
}

std::string_view FeatureKindText(const Board& board, SegmentId segment) {
  constexpr std::array<std::string_view, 4> kNames = {"city", "road", "field", "monastery"};
  return kNames.at(Index(board.FeatureOf(segment).kind));
}

std::vector<std::string> PlayerNames(SeatSet seats) {
  std::vector<std::string> names;
  for (const Seat seat : seats) names.push_back(PlayerName(seat));
  return names;
}

}  // namespace carcsim
