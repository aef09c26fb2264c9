// What fields add to the arrays, and the joins of occupied features.
#include "engine/base/kernel.h"
#include "engine/bots/heuristic/edge_writer.h"

namespace carcsim::heuristic {

// For the cell that the end of an occupied field faces.
inline void EdgeWriter::WriteFarm(const End& end) {
  const Holder holder = holders_[HolderNumberOf(end)];
  const CellLane lane = LaneOf(end.site);
  const int half = (end.port & 3) - kLeft;
  FarmLanes& lanes = lane.block.sides[SideOf(end.port)].farms[half];
  lane(&CellBlock::occupied) |= end.ports;
  lane(&CellBlock::led_by_me) |= end.ports & holder.is_mine;
  lane(&CellBlock::led_by_rival) |= end.ports & holder.is_rivals;
  lane[lanes.my_gain] = holder.my_gain;
  lane[lanes.my_loss] = holder.my_loss;
  Raise(lane(&CellBlock::figure), holder.pig);
  if (!survey_.counts_cities()) return;
  CityLanes& cities = lane.block.cities[SideOf(end.port)][half];
  lane[cities.stake] = holder.city_stake;
  lane[cities.growth] = holder.growth;
  lane[cities.open] = board_[holder.id].OpenHalfEdges();
}

// For the cells beside that one.
inline void EdgeWriter::WriteBesideFarm(const End& end) {
  const Holder holder = holders_[HolderNumberOf(end)];
  ForEachEdgeShown(end.site, kFieldEdges, [&](CellLane beside, Side side, Edge edge, Needs needs) {
    auto& contests = beside.block.sides[Opposite(side)].field_contests;
    const auto write = [&](ContestLanes& contest, Lane half) {
      WriteContest(beside, contest, holder,
                   survey_.ChanceOfJoining(FeatureKind::kField, needs, PortAt(side, half), end.port));
    };
    // The cell's left half meets the tile's right one.
    write(contests[edge == Edge::kField ? kWholeSide : 1], kLeft);
    if (edge == Edge::kRoad) write(contests[0], kRight);
  });
}

inline void EdgeWriter::WriteFreeField(const End& end) {
  const FeatureId id = board_.FeatureIdOf(end.segment);
  const Feature& field = board_[id];
  const CellLane lane = LaneOf(end.site);
  CityLanes& lanes = lane.block.cities[SideOf(end.port)][(end.port & 3) - kLeft];
  const int cities = field.members.Count();
  const CitySet unfinished = layout_.CitiesOf(id);
  const Forecast forecast =
      judge_.OfField(kFieldRate * cities, field.OpenHalfEdges(), survey_.ProspectsOfFew(unfinished));
  // The lowest bits tell apart two fields of one size.
  lane[lanes.claim] =
      (Scale(forecast.sure, kOne - forecast.exposure + forecast.presence) >> kRoughShift) ^ (Index(id) & 3);
  lane[lanes.open] = field.OpenHalfEdges();
  const uint8_t number = MarksOf(end.site).holders[1];
  if (number == 0 || number == kSeveralHolders) return;
  const Holder& farm = holders_[number];
  const int more = kOne * (cities - field.members.CountShared(board_[farm.id].members)) +
                   survey_.ProspectsOfFew(unfinished & ~layout_.CitiesOf(farm.id));
  lane[lanes.gift] = Scale(farm.city_stake, more);
}

CARCSIM_KERNEL void EdgeWriter::WriteFields() {
  const bool may_farm = hand_.For(FeatureKind::kField).follower != kNoFigure;
  if (!may_farm && state_.figures.On(FeatureKind::kField).Empty()) return;
  EndList occupied, free;
  if (survey_.counts_cities()) {
    EndList::Appender occupied_ends(occupied), free_ends(free);
    for (const End& end : layout_.field_ends()) {
      const FeatureId id = board_.FeatureIdOf(end.segment);
      const int number = arrays_.holder_numbers[Index(id)];
      occupied_ends.PushIf(number * FitsNear(end.site) != 0, end);
      // Most free fields have no city.
      free_ends.PushIf(Fits(end.site) & layout_.HasCities(id) & (number == 0), end);
    }
  } else {
    FindOccupied(layout_.field_ends(), occupied);
  }
  EndList met, beside;
  {
    EndList::Appender met_ends(met), beside_ends(beside);
    for (const End& end : occupied) {
      const int number = HolderNumberOf(end);
      MarkHolder(end.site, 1, number);
      met_ends.PushIf(Fits(end.site), end);
      beside_ends.PushIf(((MarksOf(end.site).shown & kFieldEdges) != 0) > holders_[number].is_minor, end);
    }
  }
  for (const End& end : met) WriteFarm(end);
  for (const End& end : beside) WriteBesideFarm(end);
  if (!may_farm) free.KeepIf([&](const End& end) { return MarksOf(end.site).holders[1] != 0; });
  for (const End& end : free) WriteFreeField(end);
}

// For two occupied features of one kind that face a cell at those ports. A tile there joins them now or never, and one
// beside it changes their chance.
inline void EdgeWriter::WriteThreat(SiteId site, FeatureId one, PortSet one_ports, FeatureId other,
                                    PortSet other_ports) {
  const FeatureKind kind = board_[one].kind;
  const int gain = survey_.GainByJoining(survey_.PartyOf(one), other), hope = survey_.Hope(gain);
  const auto expected = [&](Needs needs) {
    return Scale(hope,
                 survey_.ChanceOfJoining(kind, needs, std::countr_zero(one_ports), std::countr_zero(other_ports)));
  };
  const int now = expected(NeedsOfCell(site));
  ForEachEdgeShown(site, kAnyEdge, [&](CellLane beside, Side side, Edge edge, Needs needs) {
    beside[beside.block.sides[Opposite(side)].narrowing[Index(edge)]] += Rough(expected(needs) - now);
  });
  if (!Fits(site)) return;
  const CellLane lane = LaneOf(site);
  lane(&CellBlock::gain) -= Rough(judge_.OfLosing(now));
  if (kind != FeatureKind::kField) return;  // The vector pass joins lines.
  const Majority majority = survey_.Of(one).ownership.majority.JoinedWith(survey_.Of(other).ownership.majority);
  const int16_t joined =
      Rough(gain + (majority.has_barn && majority.mine == 0 && majority.rivals > 0 ? hand_.entry : 0));
  for (const Rotation rotation : Bits(lane.Rotations())) {
    const Face& face = type_.faces[rotation];
    PortSet reached = 0;
    for (const Port port : Bits(one_ports & face.ports)) reached |= face.ports_of[face.segment_at[port]];
    lane[lane.block.joins[rotation]] += (reached & other_ports) != 0 ? joined : 0;
  }
}

CARCSIM_KERNEL void EdgeWriter::WriteThreats() {
  for (const SiteId site : disputed_) {
    const Surroundings around(board_, site);
    PortSet ports = 0, earlier = 0;  // The second has the first port of each holder.
    for (const Port port : Bits(around.site.distinct_ports))
      ports |= (arrays_.holder_numbers[Index(around.At(port))] != 0) << port;
    while (ports != 0) {
      const Port port = std::countr_zero(ports);
      const FeatureId one = around.At(port);
      for (const Port other_port : Bits(earlier)) {
        const FeatureId other = around.At(other_port);
        if (board_[other].kind == board_[one].kind && !(IsMinor(one) && IsMinor(other)))
          WriteThreat(site, one, around.PortsOf(one), other, around.PortsOf(other));
      }
      earlier |= 1 << port;
      ports &= ~around.PortsOf(one);
    }
  }
}

// Where three tiles have field at one corner.
CARCSIM_KERNEL void EdgeWriter::WriteBarns() {
  const Figure barn = state_.Spare(judge_.me(), FigureKind::kBarn).First();
  for (const SiteId id : arrays_.sites) {
    const Site& site = board_[id];
    const CellLane lane = LaneOf(id);
    for (const Port port : Bits(site.ports & std::rotr(site.ports, 3) & kMiddlePorts << kRight)) {
      const FeatureId part = board_.FeatureIdOf(site.Across(port));
      if ((board_[part].figures & state_.All(FigureKind::kBarn)).Any()) continue;
      bool has_corner = false;
      for (const Rotation rotation : Bits(lane.Rotations())) {
        has_corner = has_corner || abbey_mayor::HasBarnCorner(board_, site, type_.faces[rotation], 1 << port);
      }
      if (!has_corner) continue;
      Feature field = board_[part];
      field.figures |= FigureSet(barn);
      const int value = survey_.WorthAs(part, field) - survey_.Of(part).appraisal.worth - claims_.Reserve(barn);
      Raise(lane(&CellBlock::figure), Rough(value - hand_.without_figure));
    }
  }
}

}  // namespace carcsim::heuristic
