#include "engine/bots/heuristic/survey.h"

#include <cstring>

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
  layout_.CatchUp(state, judge_.chances(), judge_.Begin(state, seat));
  counted_cities_ = thorough ? ~CitySet{0} : 0;
  noted_cities_ = 0;
  has_briefs_ = false;
  monks_.reset();
  field_stakes_.clear();
  farmed_cities_ = 0;
  if (thorough) FindFarms();
  if (++decision_ != 0) return;
  std::ranges::fill(notes_, FeatureNote{});
  for (CellNote& cell : cells_) cell.made = 0;
  decision_ = 1;
}

CARCSIM_KERNEL void Survey::FindFarms() {
  const State& state = judge_.state();
  ForEachFeatureUnder(state, state.figures.On(FeatureKind::kField), [&](const Feature& field) {
    const CitySet cities = layout_[state.board.IdOf(field)].cities;
    if (cities == 0) return;
    const int stake = judge_.StakeInCities(field);
    for (const int city : Bits(cities)) {
      if (((farmed_cities_ >> city) & 1) == 0) farms_beside_[city] = {};
      farms_beside_[city].fields |= FieldSet{1} << field_stakes_.size();
      farms_beside_[city].stake += stake;
    }
    farmed_cities_ |= cities;
    field_stakes_.push_back(stake);
  });
}

void Survey::FindMonks() {
  const Board& board = judge_.state().board;
  uint64_t monks = 0;
  for (int number = 0; number < board.MonasteryCount(); ++number) {
    monks |= uint64_t{board.FeatureOf(board.Monastery(number)).Occupied()} << number;
  }
  monks_ = monks;
}

CARCSIM_KERNEL void Survey::WriteBriefs() {
  has_briefs_ = true;
  const Board& board = judge_.state().board;
  std::memset(briefs_.data(), 0, board.frontier().size * sizeof(CellBrief));
  const auto hold = [&](Slot slot, FeatureKind kind, FeatureId id) {
    FeatureId& holder = briefs_[slot].holders[Index(kind)];
    holder = holder == kNoFeature || holder == id ? id : kSeveralFeatures;
  };
  for (const Layout::OpenCell& cell : layout_.open_cells()) {
    CellBrief& brief = briefs_[cell.slot];
    brief.waiting[brief.waiting_count++] = cell.line;
    if (board[cell.line].Occupied()) hold(cell.slot, cell.kind, cell.line);
  }
  for (const auto [segment, site] : layout_.field_ends()) {
    if (board.FeatureOf(segment).Occupied()) hold(board[site].slot, FeatureKind::kField, board.FeatureIdOf(segment));
  }
}

inline Hurdles Survey::HurdlesOf(const FeatureNote& note, const FeatureFacts& line) const {
  if (line.open == note.ends) [[likely]]
    return note.cells;
  const Hurdles unknown = judge_.chances().OfUnknownEnd();
  return line.open < note.ends ? unknown * line.open : note.cells + unknown * (line.open - note.ends);
}

inline void Survey::NoteLine(FeatureId id) {
  const Feature& line = judge_.state().board[id];
  const Layout::Outline& outline = layout_[id];
  FeatureNote& note = notes_[Index(id)];
  note.made = decision_;
  note.kind = line.kind;
  note.ends = outline.ends;
  note.cells = outline.cells;
  note.cities = outline.cities & counted_cities_;
  noted_cities_ |= outline.cities;
  note.tiles = line.members.Count() + line.bare_bridges;
  const auto [fields, stake] = farms_beside_[std::countr_zero(outline.cities & farmed_cities_)];
  note.fields = fields;
  note.field_stake = stake;
  note.stance = judge_.StanceOf(line);
  int& prospect = city_prospects_[std::countr_zero(outline.cities)];
  if (!line.Complete()) {
    note.appraisal = judge_.AppraiseOpenLine(line.kind, note.stance,
                                             judge_.OfOpenLine(line, note.tiles, HurdlesOf(note, line)), stake);
    prospect = judge_.Prospect(note.appraisal.chance);
  } else {
    note.appraisal = judge_.AppraiseLine(line, note.stance, judge_.OfLine(line, note.tiles, {}), stake);
    prospect = kOne;
  }
}

inline void Survey::NoteField(FeatureId id) {
  const Feature& field = judge_.state().board[id];
  const CitySet cities = layout_[id].cities & counted_cities_;
  for (const int bit : Bits(cities & ~noted_cities_)) Appraise(layout_.CityWithBit(bit));
  FeatureNote& note = notes_[Index(id)];
  note.made = decision_;
  note.kind = FeatureKind::kField;
  note.cities = cities;
  note.field_stake = 0;
  note.prospects = Prospects(cities);
  note.finished_points = judge_.FinishedPoints(field);
  note.stance = judge_.StanceOf(field);
  const Forecast forecast = judge_.OfField(note.finished_points, field.OpenHalfEdges(), note.prospects);
  note.appraisal = {};
  note.appraisal.points = forecast.sure;
  note.appraisal.worth = judge_.WorthOfField(note.stance, forecast);
}

inline void Survey::NoteMonastery(FeatureId id) {
  const Board& board = judge_.state().board;
  const Feature& monastery = board[id];
  FeatureNote& note = notes_[Index(id)] = {decision_, FeatureKind::kMonastery};
  const Cell centre = board.SiteOf(static_cast<SegmentId>(id)).cell;
  for (const Cell offset : kAround) {
    const Site& near = board[board.SiteAt(centre + offset)];
    note.ends += !near.HasTile();
    note.cells += judge_.chances().OfCell(FeatureKind::kMonastery, NeedsOf(board, near)) * !near.HasTile();
  }
  note.stance = judge_.StanceOf(monastery);
  note.appraisal =
      judge_.AppraiseLine(monastery, note.stance, judge_.OfLine(monastery, monastery.Tiles(), note.cells), 0);
}

CARCSIM_KERNEL void Survey::Appraise(FeatureId id) {
  const Feature& feature = judge_.state().board[id];
  if (feature.IsLine()) {
    NoteLine(id);
  } else if (feature.Is(FeatureKind::kField)) {
    NoteField(id);
  } else if (feature.Is(FeatureKind::kMonastery)) {
    NoteMonastery(id);
  } else {
    notes_[Index(id)] = {.made = decision_, .kind = feature.kind, .appraisal = {judge_.OfStand(feature)}};
    city_prospects_[std::countr_zero(layout_[id].cities)] = 0;  // A castle may still be laid out as a city.
  }
}

Forecast Survey::ForecastOf(FeatureId id, const Feature& feature) {
  const FeatureNote& note = Of(id);
  if (!feature.Is(FeatureKind::kField)) return judge_.OfLine(feature, feature.Tiles(), HurdlesOf(note, feature));
  return judge_.OfField(note.finished_points, feature.OpenHalfEdges(), note.prospects);
}

CARCSIM_KERNEL int Survey::WorthAs(FeatureId id, const Feature& after) {
  if (after.kind > FeatureKind::kMonastery) return judge_.OfStand(after);
  const FeatureNote& note = Of(id);
  const Stance stance = judge_.StanceOf(after);
  if (after.Is(FeatureKind::kField)) return judge_.WorthOfField(stance, judge_.OfField(after, note.prospects));
  return judge_
      .AppraiseLine(after, stance, judge_.OfLine(after, after.Tiles(), HurdlesOf(note, after)), note.field_stake)
      .worth;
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
    const int own = judge_.WorthOfField(judge_.StanceOf(feature), {points});
    return weigh(judge_.WorthOfField(judge_.StanceOf(joined), forecast) - own - other.note->appraisal.worth);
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

CARCSIM_KERNEL void Survey::NoteCell(Slot slot) {
  const Board& board = judge_.state().board;
  const Site& site = board[board.frontier().site[slot]];
  CellNote& cell = cells_[slot];
  cell.made = decision_;
  cell.lines.clear();
  cell.fields.clear();
  cell.threats.clear();
  for (const Port port : Bits(site.distinct_ports)) {
    const FeatureId id = board.FeatureIdOf(site.Across(port));
    const Feature& feature = board[id];
    if (!feature.Occupied()) continue;
    const std::span<const Holding> earlier = IsMiddle(port) ? std::span<const Holding>(cell.lines) : cell.fields;
    if (std::ranges::find(earlier, id, &Holding::id) != earlier.end()) continue;
    const Holding holding = {&feature, &Of(id), id, port};
    for (const Holding& other : earlier) {
      if (other.feature->kind != feature.kind) continue;
      const int gain = GainByJoining(feature, holding.note->appraisal.points, holding.note->cities, other);
      if (gain != 0 && cell.threats.size() < 8)
        cell.threats.push_back({gain, feature.kind, uint8_t(port), uint8_t(other.port)});
    }
    IsMiddle(port) ? cell.lines.push_back(holding) : cell.fields.push_back(holding);
  }
}

}  // namespace carcsim::heuristic
