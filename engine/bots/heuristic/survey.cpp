#include "engine/bots/heuristic/survey.h"

#include "engine/base/kernel.h"

namespace carcsim::heuristic {
namespace {

// Whether a tile can join the fields at two ports of a cell: going round one way, no road comes between them, and a
// road that enters elsewhere has somewhere else to leave.
constexpr bool FieldsCanMeet(Needs needs, Port a, Port b) {
  const auto place = [](Port port) { return 3 * SideOf(port) + ((port & 3) == kLeft ? 0 : 2); };
  const int from = std::min(place(a), place(b)), to = std::max(place(a), place(b));
  std::array<int, 2> roads{}, unknown{};
  for (const Side side : kSides) {
    const bool between = from < 3 * side + 1 && 3 * side + 1 < to;
    roads[between] += EdgeOf(needs, side) == Edge::kRoad;
    unknown[between] += EdgeOf(needs, side) == EdgeOf(kNoNeeds, side);
  }
  const auto clear = [&](bool way) { return roads[way] == 0 && (roads[!way] != 1 || unknown[!way] > 0); };
  return clear(false) || clear(true);
}

const std::array<std::array<PortSet, kPorts>, 256> kFieldsThatCanMeet = [] {
  std::array<std::array<PortSet, kPorts>, 256> table{};
  constexpr PortSet kFieldPorts = 0x6666;
  for (int needs = 0; needs < 256; ++needs) {
    for (const Port a : Bits(kFieldPorts)) {
      for (const Port b : Bits(kFieldPorts)) table[needs][a] |= FieldsCanMeet(needs, a, b) << b;
    }
  }
  return table;
}();

}  // namespace

void Survey::Begin(const State& state, Seat seat, bool thorough) {
  judge_.Begin(state, seat);
  thorough_ = thorough;
  monks_.reset();
  city_prospects_.clear();
  field_stakes_.clear();
  open_cells_.clear();
  if (++decision_ != 0) return;
  std::ranges::fill(notes_, FeatureNote{});
  for (CellNote& cell : cells_) cell.made = 0;
  decision_ = 1;
}

void Survey::FindMonks() {
  const Board& board = judge_.state().board;
  uint64_t monks = 0;
  for (int number = 0; number < board.MonasteryCount(); ++number) {
    monks |= uint64_t{board.FeatureOf(board.Monastery(number)).Occupied()} << number;
  }
  monks_ = monks;
}

inline void Survey::AddOpenCell(FeatureNote& note, FeatureKind kind, Cell cell) {
  const Board& board = judge_.state().board;
  const SiteId id = board.SiteAt(cell);
  const Site& site = board[id];
  if (site.HasTile()) return;
  ++note.ends;
  // Only a cell that several ends face can have been listed already.
  if (kind != FeatureKind::kMonastery && !std::has_single_bit<PortSet>(site.ports & kMiddlePorts)) {
    for (int index = note.first_cell; index < open_cells_.size(); ++index) {
      if (open_cells_[index].site == id) return;
    }
  }
  open_cells_.push_back({id, NeedsOf(board, site)});
  note.cells += judge_.chances().OfCell(kind, open_cells_.back().needs);
}

inline FieldSet Survey::BitOfField(FeatureId id) {
  const Feature& field = judge_.state().board[id];
  FeatureNote& note = notes_[Index(id)];
  if (!field.Occupied()) return 0;
  if (std::exchange(note.numbered, decision_) != decision_) {
    note.fields = FieldSet{1} << field_stakes_.size();
    field_stakes_.push_back(judge_.StakeInCities(field));
  }
  return note.fields;
}

inline void Survey::WalkLine(FeatureId id, FeatureNote& note) {
  const Board& board = judge_.state().board;
  const FeatureKind kind = board[id].kind;
  const bool with_fields = thorough_ && kind == FeatureKind::kCity && !board[id].Has(Trait::kClosed);
  note.fields = 0;
  board.ForEachSegment(id, [&](SegmentId segment) {
    const Site& site = board.SiteOf(segment);
    for (const Port port : Bits(board.PortsOf(segment) & ~site.ports)) {
      AddOpenCell(note, kind, site.cell + kTowards[SideOf(port)]);
    }
    if (!with_fields) return;
    for (const int field : Bits(board.TypeOf(site).segments[board[segment].index].borders)) {
      note.fields |= BitOfField(board.FeatureIdOf(site.SegmentAt(field)));
    }
  });
}

inline void Survey::WalkField(FeatureId id, FeatureNote& note) {
  const Board& board = judge_.state().board;
  note.finished_points = judge_.FinishedPoints(board[id]);
  if (!thorough_ || id == kNoFeature) return;
  FixedList<FeatureId, kMaxSegments> cities;
  const auto add = [&](bool is_beside, SegmentId segment) {
    cities.PushIf(is_beside & !board.FeatureOf(segment).Has(Trait::kClosed), board.FeatureIdOf(segment));
  };
  board.ForEachSegment(id, [&](SegmentId segment) {
    const Site& site = board.SiteOf(segment);
    const LocalSet borders = board.TypeOf(site).segments[board[segment].index].borders;
    add(borders & 1, site.first_segment);
    for (const int city : Bits(borders & ~1)) add(true, site.SegmentAt(city));
  });
  for (const FeatureId city : cities) note.cities |= Of(city).cities;
}

CARCSIM_KERNEL void Survey::Appraise(FeatureId id) {
  const Board& board = judge_.state().board;
  const Feature& feature = board[id];
  FeatureNote& note = notes_[Index(id)];
  note.made = decision_;
  note.cells = {};
  note.cities = 0;
  note.ends = 0;
  note.first_cell = open_cells_.size();
  if (feature.IsLine()) {
    WalkLine(id, note);
  } else if (feature.Is(FeatureKind::kField)) {
    WalkField(id, note);
    note.first_cell = open_cells_.size();
  } else if (feature.Is(FeatureKind::kMonastery)) {
    note.fields = 0;
    for (const Cell offset : kAround)
      AddOpenCell(note, feature.kind, board.SiteOf(static_cast<SegmentId>(id)).cell + offset);
  }
  note.last_cell = open_cells_.size();
  note.stance = judge_.StanceOf(feature);
  note.appraisal = AppraiseAs(note, feature, note.stance, note.finished_points);
  if (feature.Is(FeatureKind::kCity) && city_prospects_.size() < city_prospects_.capacity()) {
    note.cities = CitySet{1} << city_prospects_.size();
    city_prospects_.push_back(judge_.Prospect(feature, note.appraisal.chance));
  }
}

inline Hurdles Survey::HurdlesOf(const FeatureNote& note, const Feature& line) const {
  Hurdles hurdles = line.open < note.ends ? Hurdles{} : note.cells;
  hurdles += judge_.chances().OfUnknownEnd() * (line.open < note.ends ? line.open : line.open - note.ends);
  return hurdles;
}

inline Appraisal Survey::AppraiseAs(const FeatureNote& note, const Feature& feature, const Stance& stance,
                                    int finished_points) const {
  if (feature.Is(FeatureKind::kField)) {
    return judge_.AppraiseField(feature, stance,
                                judge_.OfField(finished_points, feature.OpenHalfEdges(), Prospects(note.cities)));
  }
  if (feature.kind > FeatureKind::kMonastery) return {judge_.OfStand(feature)};
  const Forecast forecast = judge_.OfLine(feature, feature.Tiles(), HurdlesOf(note, feature));
  return judge_.AppraiseLine(feature, stance, forecast, feature.Is(FeatureKind::kCity) ? FieldStake(note.fields) : 0);
}

Forecast Survey::ForecastOf(FeatureId id, const Feature& feature) {
  const FeatureNote& note = Of(id);
  if (feature.Is(FeatureKind::kField))
    return judge_.OfField(note.finished_points, feature.OpenHalfEdges(), Prospects(note.cities));
  return judge_.OfLine(feature, feature.Tiles(), HurdlesOf(note, feature));
}

int Survey::WorthAs(FeatureId id, const Feature& after) {
  const int finished_points = after.Is(FeatureKind::kField) ? judge_.FinishedPoints(after) : 0;
  return AppraiseAs(Of(id), after, judge_.StanceOf(after), finished_points).worth;
}

int Survey::ChangeByLosing(Figure figure) {
  const State& state = judge_.state();
  const FeatureId id = state.board.FeatureIdOf(state.figures.At(figure));
  Feature after = state.board[id];
  after.figures -= FigureSet(figure);
  return WorthAs(id, after) - Of(id).appraisal.worth;
}

int Survey::GainByJoining(const Feature& feature, int points, CitySet cities, const Holding& other) const {
  const auto weigh = [&](int gain) { return gain > 0 ? gain : Scale(gain, judge_.terms()[Term::kRivalJoin]); };
  Feature joined = feature;
  joined.Absorb(*other.feature);
  const int other_points = other.note->appraisal.points;
  const Forecast forecast = feature.Is(FeatureKind::kField)
                                ? judge_.OfField(joined, Prospects(cities | other.note->cities))
                                : Forecast{points + other_points};
  if ((joined.figures & kBarns).Any()) {
    const int own = judge_.AppraiseField(feature, judge_.StanceOf(feature), {points}).worth;
    return weigh(judge_.AppraiseField(joined, {}, forecast).worth - own - other.note->appraisal.worth);
  }
  return weigh(Scale(forecast.sure, judge_.StanceOf(joined).owners) - Scale(points, judge_.StanceOf(feature).owners) -
               Scale(other_points, other.note->stance.owners));
}

int Survey::ChanceOfJoining(FeatureKind kind, Needs needs, Port a, Port b) const {
  const Chances& chances = judge_.chances();
  if (kind == FeatureKind::kField) {
    const int can_meet = (kFieldsThatCanMeet[needs][a] >> b) & 1;
    return can_meet * Scale(chances.OfDrawing(Use::kFits, needs), judge_.terms()[Term::kFieldJoin]);
  }
  const bool city = kind == FeatureKind::kCity;
  return Scale(chances.OfDrawing(city ? Use::kJoinsCities : Use::kJoinsRoads, needs),
               judge_.terms()[city ? Term::kCityJoin : Term::kRoadJoin]);
}

CARCSIM_KERNEL void Survey::NoteCell(const Site& site) {
  const Board& board = judge_.state().board;
  CellNote& cell = cells_[site.slot];
  cell.made = decision_;
  cell.occupied = {};
  cell.lines.clear();
  cell.fields.clear();
  cell.threats.clear();
  for (const Port port : Bits(site.distinct_ports)) {
    const FeatureId id = board.FeatureIdOf(site.Across(port));
    const Feature& feature = board[id];
    if (!IsMiddle(port) && !feature.Occupied()) continue;
    const std::span<const Holding> earlier = IsMiddle(port) ? std::span<const Holding>(cell.lines) : cell.fields;
    if (std::ranges::find(earlier, id, &Holding::id) != earlier.end()) continue;
    if (feature.Occupied()) cell.occupied.Add(feature.kind);
    const Holding holding = {&feature, &Of(id), id, port};
    for (const Holding& other : earlier) {
      if (!feature.Occupied() || !other.feature->Occupied() || other.feature->kind != feature.kind) continue;
      const int gain = GainByJoining(feature, holding.note->appraisal.points, holding.note->cities, other);
      if (gain != 0 && cell.threats.size() < 8)
        cell.threats.push_back({gain, feature.kind, uint8_t(port), uint8_t(other.port)});
    }
    IsMiddle(port) ? cell.lines.push_back(holding) : cell.fields.push_back(holding);
  }
}

}  // namespace carcsim::heuristic
