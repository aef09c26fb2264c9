// What roads and cities add to the arrays.
#include "engine/base/kernel.h"
#include "engine/bots/heuristic/edge_writer.h"
#include "engine/bots/heuristic/trial.h"

namespace carcsim::heuristic {

// For the cells that a line leaving the tile would have to fill.
inline void EdgeWriter::WriteCosts(CellBlock& block, std::span<const SiteId> sites) {
  constexpr auto kFacing =
      std::bit_cast<uint32_t>(std::array{MaskOf(kSouth), MaskOf(kWest), MaskOf(kNorth), MaskOf(kEast)});
  for (const FeatureKind kind : {FeatureKind::kCity, FeatureKind::kRoad}) {
    if (!HasLine(kind)) continue;
    const uint32_t edges = 0x5555'5555U * Index(EdgeFor(kind)) & kFacing;
    for (size_t lane = 0; lane < sites.size(); ++lane) {
      const uint32_t needs = (std::bit_cast<uint32_t>(layout_.BesideOf(sites[lane]).needs) & ~kFacing) | edges;
#pragma GCC unroll 4
      for (int side = 0; side < 4; ++side) {
        block.open_lines[side].cost[Index(kind)][lane] = chances_.OfCell(kind, needs >> 8 * side).chance_cost();
      }
    }
  }
}

// Those of free lines where the tile fits, and those of occupied ones there or beside such a cell.
inline void EdgeWriter::FindLineEnds(EndList& free, EndList& occupied) const {
  EndList::Appender free_ends(free), occupied_ends(occupied);
  for (const End& end : layout_.line_ends()) {
    const int number = HolderNumberOf(end);
    free_ends.PushIf(Fits(end.site) & (number == 0), end);
    occupied_ends.PushIf(number * FitsNear(end.site) != 0, end);
  }
}

// For a line or monastery that has to fill that cell.
CARCSIM_KERNEL void EdgeWriter::WriteNarrowing(SiteId site, FeatureId id) {
  const FeatureNote& note = survey_.Of(id);
  const Difficulty before = chances_.OfCell(note.kind, NeedsOfCell(site));
  ForEachEdgeShown(site, kAnyEdge, [&](CellLane lane, Side side, Edge edge, Needs needs) {
    const Difficulty more = chances_.OfCell(note.kind, needs) - before;
    SideLanes& lanes = lane.block.sides[Opposite(side)];
    lane[lanes.narrowing[Index(edge)]] += note.appraisal.ChangeBy(more) >> kRoughShift;
    if (note.kind == FeatureKind::kMonastery || edge != EdgeFor(note.kind) || !lane.block.weighs_open_lines) return;
    OpenLineLanes& open = lane.block.open_lines[Opposite(side)];
    const Holder& holder = holders_[arrays_.holder_numbers[Index(id)]];
    WriteContest(lane, open.contests[Index(note.kind)], holder, survey_.ChanceOfJoining(note.kind, needs, 0, 0));
    // A line that goes on from the tile into a cell that it faces already has no new cell to fill.
    const Site& cell = board_[layout_.BesideOf(site).sites[side]];
    for (const Port port : Bits(cell.ports & kMiddlePorts)) {
      if (board_.FeatureIdOf(cell.Across(port)) == id) lane[open.cost[Index(note.kind)]] = 0;
    }
  });
}

// On how many sides the line meets the end's cell. All count with the first, so the others get 0.
inline int EdgeWriter::MeetingsAt(const End& end, FeatureId line) const {
  if (layout_.CellsOf(line).ends == layout_.CellsOf(line).count) [[likely]]
    return 1;
  const PortSet ports = Surroundings(board_, end.site).PortsOf(line);
  return std::countr_zero(ports) == end.port ? PopCount(ports) : 0;
}

int EdgeWriter::FinishBonus(SiteId site, FeatureId id) {
  Finishes finishes(state_, site);
  Feature line = board_[id];
  line.open = 0;
  finishes.Add(id, line);
  ++finishes.list.back().tiles;
  finishes.list.back().on_tile = true;
  return ValueOfBonuses(judge_, finishes);
}

// `bonus` is what completing the line brings beside its points and the expansions' bonuses.
inline void EdgeWriter::WritePoints(const End& end, FeatureId id, int meetings, int tiles, int bonus) {
  const Feature& line = board_[id];
  const CellLane lane = LaneOf(end.site);
  SideLanes& side = lane.block.sides[SideOf(end.port)];
  FeatureFacts grown = line;
  grown.traits = grown.traits | type_.segments[Index(line.kind) * type_.city_count].facts.traits;
  const auto [low, high] = judge_.ValuesOf(grown, tiles);
  lane[lane.block.open_lines[SideOf(end.port)].low] = low >> kRoughShift;
  lane[side.high] = high >> kRoughShift;
  lane[side.ends] = line.open - 2 * meetings;
  if (HasExpansions(state_)) {
    std::optional<int>& plain = plain_bonus_[Index(line.kind)];
    if (HasBonusesOfItsOwn(state_, line, tiles + 1)) [[unlikely]] {
      bonus += line.open == meetings ? FinishBonus(end.site, id) : 0;
    } else {
      if (!plain) plain = FinishBonus(end.site, id);
      bonus += *plain;
    }
  }
  lane[side.finish_bonus] = bonus >> kRoughShift;
}

inline void EdgeWriter::WriteOccupiedLine(const End& end) {
  const FeatureId id = board_.FeatureIdOf(end.segment);
  const Feature& line = board_[id];
  const CellLane lane = LaneOf(end.site);
  OpenLineLanes& side = lane.block.open_lines[SideOf(end.port)];
  MarkHolder(end.site, 0, HolderNumberOf(end));
  lane(&CellBlock::occupied) |= end.ports;
  lane[side.cost[Index(line.kind)]] = 0;
  const int meetings = MeetingsAt(end, id);
  if (meetings == 0) return;
  WriteNarrowing(end.site, id);
  if (!Fits(end.site)) return;

  const FeatureNote& note = survey_.Of(id);
  const Appraisal& appraisal = note.appraisal;
  const Ownership& ownership = note.ownership;
  WritePoints(end, id, meetings, line.Tiles(), note.field_stake + (ownership.majority.mine == 0 ? hand_.entry : 0));
  const Difficulty others =
      survey_.DifficultyOf(line, note.cells, note.ends) - chances_.OfCell(line.kind, NeedsOfCell(end.site));
  lane[side.cost[Index(line.kind)]] = std::min(others.chance_cost() + ownership.risk, 2 * kHopeless);
  const int promptness = std::min(kOne * appraisal.earliness / std::max(appraisal.chance, 1), 2 * kOne);
  lane[side.by_chance] = Rough(judge_.Prospect(note.field_stake) + Scale(ownership.cost.for_ever, promptness));
  lane[side.lead] = ownership.majority.lead();
  lane[side.rival_share] =
      ownership.majority.rivals > 0 ? std::min<int>(RoughShare(ownership.majority.rival_weight), -1) : 0;
  lane[side.presence] = RoughShare(Scale(ownership.presence, judge_.TermsOf(line.kind).presence));
  lane[side.away] = Rough(ownership.cost.Until(0));
  lane(&CellBlock::gain) -= Rough(appraisal.worth);
  if (!HasExpansions(state_)) return;
  if (hand_.has_princess && line.Is(FeatureKind::kCity)) {
    const int value = ValueOfPrincess(judge_, line, survey_.ForecastOf(id, line), note.field_stake, appraisal.worth);
    Raise(lane(&CellBlock::figure), Rough(value - hand_.without_figure));
  }
  if (ownership.majority.mine == 0) return;
  const FigureSet builders = state_.All(FigureKind::kBuilder);
  if ((line.figures.Of(judge_.me()) & builders).Any() && state_.turn.builder == Turn::Builder::kUnused) {
    lane(&CellBlock::gain) += Rough(judge_.terms()[Term::kExtraTile]);
  }
  if ((hand_.figures & builders).Any()) {
    Raise(lane(&CellBlock::figure), Rough(claims_.OfBuilder(line, appraisal.chance) - hand_.without_figure));
  }
}

// The ends of the lines that the tile may complete, but for the holders'.
inline void EdgeWriter::FindFinishable(EndList& found) const {
  // The ports at which the tile has a line that ends on it.
  PortSet upright = 0;
#pragma GCC unroll 8
  for (int index = 0; index < kMaxLinesOnTile; ++index) {
    const bool ends_here = (index < type_.line_count) & (type_.segments[index].facts.open == 1);
    upright |= type_.faces[0].ports_of[index] & -int{ends_here};
  }
  const std::array<PortSet, 16> dead_ends =
      BySetOfRotations([&](Rotation rotation) { return std::rotl(upright, 4 * rotation); });
  FixedList<End, Frontier::kSlots + 1> cells;  // With all such ports.
  {
    decltype(cells)::Appender list(cells);
    for (int number = 0; number < arrays_.sites.size(); ++number) {
      const CellLane lane = LaneAt(kCellsInBlock + number);
      const PortSet lines = lane(&CellBlock::met) & kMiddlePorts;
      const PortSet ports = lines & ((lines & (lines - 1)) != 0 ? kMiddlePorts : dead_ends[lane.Rotations()]);
      list.PushIf(ports != 0, {.site = arrays_.sites[number], .ports = ports});
    }
  }
  EndList::Appender list(found);
  for (const End cell : cells) {
    for (const Port port : Bits(cell.ports)) {
      const SegmentId segment = board_[cell.site].Across(port);
      const Feature& line = board_.FeatureOf(segment);
      const End end = {segment, cell.site, uint16_t(port), PortSet(1 << port)};
      list.PushIf((line.open == 1) & (HolderNumberOf(end) == 0), end);
    }
  }
}

// For a rival's line that counts only if the tile completes it.
inline void EdgeWriter::WriteRivalsFinish(const End& end) {
  const FeatureId id = board_.FeatureIdOf(end.segment);
  const FeatureNote& note = survey_.Of(id);
  const int tiles = board_[id].Tiles(), points = judge_.ValuesOf(board_[id], tiles + 1).second;
  WritePoints(end, id, 1, tiles, Scale(points, note.ownership.owners) - note.appraisal.worth + hand_.entry);
  LaneOf(end.site)(&CellBlock::occupied) |= end.ports;
}

// Free lines are many and matter little, so they get no notes, and each segment is taken for a tile.
inline void EdgeWriter::WriteFreeLine(const End& end) {
  const FeatureId id = board_.FeatureIdOf(end.segment);
  const FeatureFacts& line = board_[id];
  const CellLane lane = LaneOf(end.site);
  OpenLineLanes& side = lane.block.open_lines[SideOf(end.port)];
  const int meetings = MeetingsAt(end, id), kind = Index(line.kind);
  lane[side.cost[kind]] = 0;
  if (meetings == 0) return;
  const int stake = survey_.FieldStakeIn(id);
  if (board_[id].Occupied()) [[unlikely]]
    return WriteRivalsFinish(end);
  WritePoints(end, id, meetings, line.segments, stake);
  if (!lane.block.weighs_open_lines) return;
  const Difficulty all = survey_.DifficultyOf(line, survey_.DifficultyOfCells(id, line.kind), layout_.CellsOf(id).ends);
  const int cost = std::min(all.chance_cost(), 8 * kHopeless);
  lane[side.cost[kind]] = cost - chances_.OfCell(line.kind, NeedsOfCell(end.site)).chance_cost();
  const int by_chance = lane[side.by_chance] = judge_.Prospect(stake) >> kRoughShift;
  const KindTerms& terms = judge_.TermsOf(line.kind);
  const int chance = Difficulty(cost + judge_.Crowding(line.open) + judge_.OwnershipOfNobody().risk, 0).Chance();
  const int points =
      lane[side.low] +
      Scale(lane[lane.block.sides[SideOf(end.port)].high] - lane[side.low] + (terms.growth >> kRoughShift), chance);
  lane(&CellBlock::gain) -= Scale(Scale(points, terms.points), terms.free_share) + Scale(by_chance, chance);
}

CARCSIM_KERNEL void EdgeWriter::WriteLines() {
  EndList free, occupied;
  if (survey_.counts_cities()) {
    FindLineEnds(free, occupied);
    if (type_.line_count == 0) free.clear();
  } else {
    if (type_.line_count > 0) FindFinishable(free);
    if (has_occupied_lines_) FindOccupied(layout_.line_ends(), occupied);
    for (const End& end : occupied) {
      CellBlock& block = LaneOf(end.site).block;
      if (!Fits(end.site) || std::exchange(block.weighs_open_lines, true)) continue;
      ClearLanes(block.open_lines[0].cost.data(), sizeof(block.open_lines) / sizeof(Lanes));
    }
  }
  const std::span<const SiteId> sites = arrays_.sites;
  for (size_t first = 0; first < sites.size(); first += kCellsInBlock) {
    CellBlock& block = LaneAt(kCellsInBlock + first).block;
    if (block.weighs_open_lines)
      WriteCosts(block, sites.subspan(first, std::min<size_t>(kCellsInBlock, sites.size() - first)));
  }
  for (const End& end : free) WriteFreeLine(end);
  for (const End& end : occupied) WriteOccupiedLine(end);
}

}  // namespace carcsim::heuristic
