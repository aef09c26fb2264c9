#include "engine/bots/heuristic/survey.h"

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

void Survey::Begin(const State& state, Seat seat) {
  judge_.Begin(state, seat);
  mapped_ = false;
  if (++decision_ != 0) return;
  std::ranges::fill(notes_, FeatureNote{});
  for (CellNote& cell : cells_) cell.made = 0;
  decision_ = 1;
}

inline FeatureNote& Survey::Open(FeatureId id) {
  FeatureNote& note = notes_[Index(id)];
  const int64_t keep = -int64_t{note.opened == decision_};
  note.opened = decision_;
  note.cities &= keep;
  note.fields &= keep;
  note.cells = note.cells * -keep;
  note.ends &= keep;
  return note;
}

inline void Survey::FindOpenEnds() {
  const Board& board = judge_.state().board;
  const Frontier& frontier = board.frontier();
  open_ends_.clear();
  for (Slot slot = 0; slot < frontier.size; ++slot) {
    const Site& site = board[frontier.site[slot]];
#pragma GCC unroll 4
    for (int side = 0; side < 4; ++side) {
      const SegmentId end = site.Across(PortAt(static_cast<Side>(side), kMiddle));
      open_ends_.PushIf(end != kNoSegment, {static_cast<FeatureId>(end), uint16_t(slot)});
    }
  }
  open_lines_.clear();
  uint32_t previous = 0;
  for (OpenEnd& end : open_ends_) {
    end.feature = board.FeatureIdOf(static_cast<SegmentId>(end.feature));
    open_lines_.PushIf(notes_[Index(end.feature)].opened != decision_, end.feature);
    FeatureNote& note = Open(end.feature);
    const bool is_new_cell = std::exchange(previous, std::bit_cast<uint32_t>(end)) != std::bit_cast<uint32_t>(end);
    note.cells += judge_.chances().OfCell(board[end.feature].kind, NeedsAt(frontier, end.slot)) * is_new_cell;
    ++note.ends;
  }
}

void Survey::MapFrontier() {
  const State& state = judge_.state();
  const Board& board = state.board;
  mapped_ = true;
  FindOpenEnds();
  int fields = 0;
  for (FigureSet farmers = state.figures.On(FeatureKind::kField); farmers.Any(); ++fields) {
    const FeatureId id = board.FeatureIdOf(state.figures.At(farmers.First()));
    farmers -= board[id].figures;
    Open(id).fields = FieldSet{1} << fields;
    field_stakes_[fields] = judge_.StakeInCities(board[id]);
  }
  FixedList<FeatureId, kMaxSegments> cities;
  for (int index = 0; state.part.site != kNoSite && index < state.Tile().city_count; ++index) {
    const FeatureId id = board.FeatureIdOf(state.TileSite().SegmentAt(index));
    if (board[id].Complete() && !board[id].Has(Trait::kClosed) && cities.Insert(id)) Open(id);
  }
  for (const FeatureId id : open_lines_) cities.PushIf(board[id].Is(FeatureKind::kCity), id);
  for (int number = 0; number < std::min<int>(cities.size(), city_prospects_.size()); ++number) {
    const FeatureId id = cities[number];
    FeatureNote& city = notes_[Index(id)];
    city.cities = CitySet{1} << number;
    board.ForEachBorderingField(id, [&](FeatureId beside) {
      FeatureNote& field = Open(beside);
      field.cities |= city.cities;
      city.fields |= field.fields;
    });
    city.appraisal = AppraiseAs(city, board[id]);
    city.appraised = decision_;
    city_prospects_[number] = judge_.Prospect(board[id], city.appraisal.chance);
  }
}

void Survey::Appraise(FeatureId id) {
  const Feature& feature = judge_.state().board[id];
  FeatureNote& note = Open(id);
  if (feature.Is(FeatureKind::kMonastery) || (feature.IsLine() && !mapped_)) {
    ForEachOpenCell(id, [&](const Site&, Needs needs) {
      note.cells += judge_.chances().OfCell(feature.kind, needs);
      ++note.ends;
    });
  }
  note.appraisal = AppraiseAs(note, feature);
  note.appraised = decision_;
}

inline Hurdles Survey::HurdlesOf(const FeatureNote& note, const Feature& line) const {
  Hurdles hurdles = line.open < note.ends ? Hurdles{} : note.cells;
  hurdles += judge_.chances().OfUnknownEnd() * (line.open < note.ends ? line.open : line.open - note.ends);
  return hurdles;
}

inline Appraisal Survey::AppraiseAs(const FeatureNote& note, const Feature& feature) const {
  if (feature.Is(FeatureKind::kField)) {
    return judge_.AppraiseField(feature, judge_.OfField(feature, Prospects(note.cities)));
  }
  if (feature.kind > FeatureKind::kMonastery) return {judge_.OfStand(feature)};
  const Forecast forecast = judge_.OfLine(feature, feature.Tiles(), HurdlesOf(note, feature));
  return judge_.AppraiseLine(feature, forecast, FieldStake(note.fields));
}

Forecast Survey::ForecastOf(FeatureId id, const Feature& feature) {
  const FeatureNote& note = Of(id);
  if (feature.Is(FeatureKind::kField)) return judge_.OfField(feature, Prospects(note.cities));
  return judge_.OfLine(feature, feature.Tiles(), HurdlesOf(note, feature));
}

int Survey::WorthAs(FeatureId id, const Feature& after) { return AppraiseAs(Of(id), after).worth; }

int Survey::ChangeByLosing(Figure figure) {
  const State& state = judge_.state();
  const FeatureId id = state.board.FeatureIdOf(state.figures.At(figure));
  Feature after = state.board[id];
  after.figures -= FigureSet(figure);
  return WorthAs(id, after) - Of(id).appraisal.worth;
}

int Survey::GainByJoining(const Feature& feature, int points, CitySet cities, const Holding& other) const {
  Feature joined = feature;
  joined.Absorb(*other.feature);
  const int other_points = other.note->appraisal.points;
  const int total = feature.Is(FeatureKind::kField)
                        ? judge_.OfField(joined, Prospects(cities | other.note->cities)).sure
                        : points + other_points;
  const auto held = [&](const Feature& part, int worth) {
    const FigureSet barns = part.figures & kBarns;
    return Scale(worth, barns.Any() ? judge_.WeightOf(SeatsOf(barns)) : judge_.Share(part.Followers(), part, {}));
  };
  return held(joined, total) - held(feature, points) - held(*other.feature, other_points);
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

void Survey::NoteCell(const Site& site) {
  const Board& board = judge_.state().board;
  CellNote& cell = cells_[site.slot];
  cell.made = decision_;
  cell.lines.clear();
  cell.fields.clear();
  cell.threats.clear();
  for (const Port port : Bits(site.distinct_ports)) {
    const FeatureId id = board.FeatureIdOf(site.Across(port));
    const Feature& feature = board[id];
    if (!IsMiddle(port) && !feature.Occupied()) continue;
    const std::span<const Holding> earlier = IsMiddle(port) ? std::span<const Holding>(cell.lines) : cell.fields;
    if (std::ranges::find(earlier, id, &Holding::id) != earlier.end()) continue;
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
