// An empty cell, with all that is the same for every tile that is tried in it.
#pragma once

#include <cstring>

#include "engine/bots/heuristic/survey.h"

namespace carcsim::heuristic {

// Places in SiteView::holders, which has the CellBrief::holders of the cell on each side.
using HolderSet = uint16_t;

// The middle port of each side that has any of those ports or places.
constexpr PortSet SidesOf(PortSet ports) { return (ports | ports >> 1 | ports >> 2) & kMiddlePorts; }

struct SiteView {
  SiteView(Survey& survey, SiteId site);

  bool IsBesideSeveralTiles() const { return (shores & (shores - 1)) != 0; }

  // The needs of the cell on each side once a tile with that pattern lies here.
  std::array<Needs, 4> NeedsBeside(Pattern pattern) const {
    constexpr auto kFacing =
        std::bit_cast<uint32_t>(std::array{MaskOf(kSouth), MaskOf(kWest), MaskOf(kNorth), MaskOf(kEast)});
    const uint32_t seen = std::rotl(pattern, 4) * uint32_t{0x01010101};
    return std::bit_cast<std::array<Needs, 4>>((std::bit_cast<uint32_t>(needs_beside) & ~kFacing) | (seen & kFacing));
  }

  // The sides, beyond those ports, where an occupied feature of that kind faces the next cell; and one other than
  // `part`.
  HolderSet Contests(FeatureKind kind, PortSet ports) const {
    return (kind == FeatureKind::kField ? SidesOf(ports) : ports) << Index(kind) & held;
  }
  HolderSet Contests(FeatureKind kind, PortSet ports, FeatureId part) const {
    return Contests(kind, ports) & ~WhereEqual(holders, part);
  }

  Surroundings around;
  std::array<FeatureId, 16> holders;
  HolderSet held, disputed;  // Where that is not kNoFeature, and where it is kSeveralFeatures.
  Needs needs;
  Pattern shores;  // The low bit of each side that has a tile.
  std::array<Needs, 4> needs_beside;
  std::array<uint16_t, 4> slots_beside;
  int whatever_the_tile = 0;
  uint64_t finished_monasteries = 0;

  // The roads, cities and monks' monasteries that have to fill a cell beside this one, with the side of that cell.
  static constexpr int kMostWaiting = 4 * (4 + 8);
  int waiting_count = 0;
  std::array<Side, kMostWaiting> waiting_sides;
  std::array<FeatureId, kMostWaiting> waiting;

 private:
  [[gnu::noinline]] void NoteMonks(Survey& survey, const std::array<uint64_t, 4>& monks_beside);
  [[gnu::noinline]] void NoteThreats(Survey& survey);
};

inline SiteView::SiteView(Survey& survey, SiteId site) : around(survey.judge().state().board, site) {
  const Board& board = survey.judge().state().board;
  const uint64_t monks = survey.monks();
  const Cell cell = around.site.cell;
  needs = NeedsAt(board.frontier(), around.site.slot);
  shores = board.frontier().fixed[around.site.slot] & 0x55;
  std::array<uint64_t, 4> monks_beside;
  int count = 0;
#pragma GCC unroll 4
  for (int side = 0; side < 4; ++side) {
    const Site& beside = board[board.SiteAt(cell + kTowards[side])];
    const Slot slot = slots_beside[side] = beside.SlotOrVacant();
    needs_beside[side] = NeedsAt(board.frontier(), slot);
    monks_beside[side] = beside.monasteries & monks & -uint64_t{!beside.HasTile()};
    const CellBrief& brief = survey.BriefOf(slot);
    std::memcpy(&holders[PortAt(static_cast<Side>(side), kMiddle)], &brief.holders, sizeof(brief.holders));
    std::memcpy(&waiting[count], &brief.waiting, sizeof(brief.waiting));
    std::memset(&waiting_sides[count], side, brief.waiting.size());
    count += brief.waiting_count;
  }
  waiting_count = count;
  held = ~WhereEqual(holders, kNoFeature);
  disputed = WhereEqual(holders, kSeveralFeatures);
  if (((around.site.monasteries & monks) | monks_beside[0] | monks_beside[1] | monks_beside[2] | monks_beside[3]) !=
      0) {
    NoteMonks(survey, monks_beside);
  }
  if ((disputed != 0) | survey.MayHoldThreats(around.site.slot)) NoteThreats(survey);
}

}  // namespace carcsim::heuristic
