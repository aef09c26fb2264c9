#include "engine/bots/heuristic/survey.h"

#include "engine/base/kernel.h"

namespace carcsim::heuristic {

void Survey::ForgetNotes() {
  judge_.Prepare();
  layout_.CatchUp(judge_.state());
  counted_cities_ = detail_ == Detail::kNone ? 0 : ~CitySet{0};
  weighed_cities_ = 0;
  noted_sites_.clear();
  first_note_ += notes_.size();
  notes_.clear();
  if (first_note_ > INT32_MAX) {
    note_numbers_ = {};
    first_note_ = 1;
  }
  if (detail_ == Detail::kFull) NoteFarms();
  const Terms& terms = judge_.terms();
  fights_.clear();
  if (counts_cities() && terms[Term::kSecondKnight] != 0 && judge_.state().figures.On(FeatureKind::kCity).Several())
    FindFights();
  claim_approach_ = Scale(terms[Term::kClaimApproach], kOne + Scale(Desperation(), terms[Term::kGamble]));
}

// From 1 if it expects to lose clearly, to -1 if it expects to win clearly. It is 0 until the last tiles.
int Survey::Desperation() {
  constexpr int kLastTiles = 20;
  const State& state = judge_.state();
  const int tiles = state.pile.Remaining();
  if (state.players != 2 || tiles > kLastTiles || detail_ == Detail::kNone) return 0;
  const int for_the_move = tiles % 2 == 0 ? 3 : 1;  // More if it also has the last one.
  int lead = kOne * (state.scores[judge_.me()] - state.scores[1 - judge_.me()] + for_the_move);
  ForEachFeatureUnder(state, state.figures.on_board,
                      [&](const Feature& feature) { lead += Of(state.board.IdOf(feature)).appraisal.worth; });
  // A lead is clear at about a point for each tile left.
  return std::clamp(-lead / (tiles + 2), -kOne, kOne);
}

CARCSIM_KERNEL void Survey::WeighCities(CitySet cities) {
  weighed_cities_ |= cities;
  for (const int bit : Bits(cities)) {
    const FeatureId id = layout_.CityWithBit(bit);
    const Feature& city = judge_.state().board[id];
    const Difficulty difficulty =
        DifficultyOf(city, DifficultyOfCells(id, FeatureKind::kCity), layout_.CellsOf(id).ends);
    const int risk = judge_.OwnershipOf(city).risk;
    city_prospects_[bit] =
        judge_.Prospect(city, (difficulty + Difficulty(judge_.Crowding(city.open) + risk, 0)).Chance());
  }
}

inline FeatureNote& Survey::NewNote(FeatureId id) {
  note_numbers_[Index(id)] = first_note_ + notes_.size();
  notes_.resize(notes_.size() + 1);
  return notes_.back();
}

inline const FeatureNote& Survey::NoteLine(FeatureId id) {
  const Feature& line = judge_.state().board[id];
  FeatureNote& note = NewNote(id);
  note.kind = line.kind;
  note.ends = layout_.CellsOf(id).ends;
  note.cells = DifficultyOfCells(id, line.kind);
  note.cities = layout_.CitiesOf(id) & counted_cities_ & -CitySet{line.Is(FeatureKind::kCity)};
  note.field_stake = FieldStake(note.cities);
  note.finished_points = 0;
  note.ownership = judge_.OwnershipOf(line);
  const Forecast forecast = judge_.OfLine(line, line.Tiles(), DifficultyOf(line, note.cells, note.ends));
  note.appraisal = judge_.AppraiseLine(line, note.ownership, forecast, note.field_stake);
  return note;
}

inline const FeatureNote& Survey::NoteField(FeatureId id) {
  const Feature& field = judge_.state().board[id];
  FeatureNote& note = NewNote(id);
  note.kind = FeatureKind::kField;
  // A road that a ferry splits off is judged by the note of kNoFeature, which is a field.
  note.ends = 0;
  note.cells = {};
  note.cities = layout_.CitiesOf(id) & counted_cities_;
  note.ownership = judge_.OwnershipOf(field);
  // A barn's field is large, and whoever joins it is paid for its finished cities alone.
  note.prospects = Prospects(note.ownership.majority.has_barn && detail_ != Detail::kFull ? 0 : note.cities);
  note.finished_points = judge_.FinishedPoints(field);
  const Forecast forecast = judge_.OfField(note.finished_points, field.OpenHalfEdges(), note.prospects);
  note.field_stake = judge_.StakeInCities(note.ownership, forecast);
  note.appraisal.points = forecast.sure;
  note.appraisal.chance = note.appraisal.earliness = 0;
  note.appraisal.worth = judge_.WorthOfField(note.ownership, forecast);
  return note;
}

CARCSIM_KERNEL void Survey::NoteFarms() {
  const State& state = judge_.state();
  WeighCities(layout_.cities());
  city_stakes_ = {};
  ForEachFeatureUnder(state, state.figures.On(FeatureKind::kField), [&](const Feature& field) {
    const FeatureNote& note = NoteField(state.board.IdOf(field));
    for (const int city : Bits(note.cities)) city_stakes_[city] += note.field_stake;
  });
  farms_ = notes_.size();
}

inline const FeatureNote& Survey::NoteMonastery(FeatureId id) {
  const Board& board = judge_.state().board;
  const Feature& monastery = board[id];
  FeatureNote& note = NewNote(id);
  note.kind = FeatureKind::kMonastery;
  note.ends = note.field_stake = note.cities = 0;
  note.cells = {};
  const Cell centre = board.SiteOf(static_cast<SegmentId>(id)).cell;
#pragma GCC unroll 8
  for (const Cell offset : kAround) {
    const Site& near = board[board.SiteAt(centre + offset)];
    note.ends += !near.HasTile();
    note.cells += judge_.chances().OfCell(FeatureKind::kMonastery, NeedsOf(board, near)) * !near.HasTile();
  }
  note.ownership = judge_.OwnershipOf(monastery);
  note.appraisal =
      judge_.AppraiseLine(monastery, note.ownership, judge_.OfLine(monastery, monastery.Tiles(), note.cells), 0);
  return note;
}

CARCSIM_KERNEL const FeatureNote& Survey::Appraise(FeatureId id) {
  const Feature& feature = judge_.state().board[id];
  if (feature.IsLine()) return NoteLine(id);
  if (feature.Is(FeatureKind::kField)) return NoteField(id);
  if (feature.Is(FeatureKind::kMonastery)) return NoteMonastery(id);
  FeatureNote& note = NewNote(id);
  return note = {.kind = feature.kind, .appraisal = {judge_.OfStand(id, feature)}};
}

int Survey::GainByFilling(FeatureId id, Needs needs) {
  const FeatureNote& note = Of(id);
  FeatureFacts monastery = judge_.state().board[id];
  --monastery.open;
  const Difficulty difficulty = note.cells - judge_.chances().OfCell(FeatureKind::kMonastery, needs);
  const Forecast forecast = judge_.OfLine(monastery, 9 - monastery.open, difficulty);
  return judge_.AppraiseLine(monastery, note.ownership, forecast, 0).worth - note.appraisal.worth;
}

std::pair<FeatureFacts, Difficulty> Survey::NewMonastery(const Site& site, const TileType& type,
                                                         std::array<Needs, 4> needs_beside) const {
  const Board& board = judge_.state().board;
  FeatureFacts monastery = type.segments[type.MonasteryIndex()].facts;
  Difficulty difficulty;
  const auto pass = [&](const Site& near, Needs needs) {
    monastery.open -= near.HasTile();
    monastery.buildings |= near.BuildingBit();
    monastery.plain_tiles += near.flags.Has(SiteFlag::kVineyard) && monastery.IsCloister();
    difficulty += judge_.chances().OfCell(FeatureKind::kMonastery, needs) * !near.HasTile();
  };
#pragma GCC unroll 4
  for (int direction = 0; direction < 4; ++direction) {
    const auto side = static_cast<Side>(direction);
    const Site& corner = board[board.SiteAt(site.cell + kTowards[side] + kTowards[Turned(side, 1)])];
    pass(corner, NeedsOf(board, corner));
    pass(board[site.Neighbour(side)], needs_beside[side]);
  }
  return {monastery, difficulty};
}

Forecast Survey::ForecastOf(FeatureId id, const Feature& feature) {
  const FeatureNote& note = Of(id);
  if (!feature.Is(FeatureKind::kField))
    return judge_.OfLine(feature, feature.Tiles(), DifficultyOf(feature, note.cells, note.ends));
  return judge_.OfField(note.finished_points, feature.OpenHalfEdges(), note.prospects);
}

CARCSIM_KERNEL int Survey::WorthAs(FeatureId id, const Feature& after) {
  if (after.kind > FeatureKind::kMonastery) return judge_.OfStand(id, after);
  const FeatureNote& note = Of(id);
  const Ownership ownership = judge_.OwnershipOf(after);
  if (after.Is(FeatureKind::kField)) return judge_.WorthOfField(ownership, judge_.OfField(after, note.prospects));
  return judge_
      .AppraiseLine(after, ownership, judge_.OfLine(after, after.Tiles(), DifficultyOf(after, note.cells, note.ends)),
                    note.field_stake)
      .worth;
}

int Survey::ChangeByLosing(Figure figure) {
  const State& state = judge_.state();
  const FeatureId id = state.board.FeatureIdOf(state.figures.At(figure));
  if (state.KindOf(figure) == FigureKind::kShepherd) return 0;
  // A free field is worth nothing.
  if (state.board[id].Is(FeatureKind::kField) && !state.board[id].figures.Several()) return -Of(id).appraisal.worth;
  Feature after = state.board[id];
  after.figures -= FigureSet(figure);
  return WorthAs(id, after) - Of(id).appraisal.worth;
}

CARCSIM_KERNEL int Survey::GainByJoining(const Party& party, FeatureId other_id) {
  const FeatureNote& other = Of(other_id);
  const Majority majority = party.ownership.majority.JoinedWith(other.ownership.majority);
  const int before =
      Scale(party.points, party.ownership.owners) + Scale(other.appraisal.points, other.ownership.owners);
  if (party.feature.IsLine()) {
    const int gain = Scale(party.points + other.appraisal.points, majority.Owners()) - before;
    return Scale(gain,
                 judge_.ShareOfFight(party.feature.kind, party.feature.open + judge_.state().board[other_id].open - 2));
  }

  const Feature& field = judge_.state().board[other_id];
  const int shared = kFieldRate * party.feature.members.CountShared(field.members);
  const int finished = std::max(party.finished_points + other.finished_points - shared, 0);
  const int prospects = other.prospects + Prospects(party.cities & ~other.cities);
  const int points = judge_.OfField(finished, party.feature.OpenHalfEdges() + field.OpenHalfEdges(), prospects).sure;
  if (!majority.has_barn) return Scale(points, majority.Owners()) - before;
  // The farmers are paid, and go home.
  const auto barns = [](const Ownership& ownership) { return ownership.majority.has_barn ? ownership.thirds : 0; };
  const int paid = majority.Owners() * finished * kJoinedBarnRate / kFieldRate;
  return Scale(points / kFieldRate, barns(party.ownership) + barns(other.ownership)) + paid - party.worth -
         other.appraisal.worth;
}

CARCSIM_KERNEL CellNote& Survey::NoteCell(SiteId id) {
  const Board& board = judge_.state().board;
  const Site& site = board[id];
  CellNote& cell = cells_[cell_places_[Index(id)] = noted_sites_.size()];
  noted_sites_.push_back(id);
  cell.kinds = {};
  cell.lines.clear();
  cell.fields.clear();
  cell.threats.clear();
  PortSet occupied = 0;
  for (const Port port : Bits(site.distinct_ports)) occupied |= board.FeatureOf(site.Across(port)).Occupied() << port;
  for (const Port port : Bits(occupied)) {
    const FacingFeature facing = {board.FeatureIdOf(site.Across(port)), port};
    const std::span<const FacingFeature> earlier =
        IsMiddle(port) ? std::span<const FacingFeature>(cell.lines) : cell.fields;
    if (std::ranges::find(earlier, facing.id, &FacingFeature::id) != earlier.end()) continue;
    IsMiddle(port) ? cell.lines.push_back(facing) : cell.fields.push_back(facing);
    cell.kinds.Add(board[facing.id].kind);
  }
  cell.has_threats = (cell.lines.size() < 2) & (cell.fields.size() < 2);
  return cell;
}

CARCSIM_KERNEL void Survey::FindThreats(CellNote& cell) {
  const Board& board = judge_.state().board;
  cell.has_threats = true;
  for (const std::span<const FacingFeature> features : {std::span<const FacingFeature>(cell.lines), {cell.fields}}) {
    for (size_t index = 1; index < features.size(); ++index) {
      const auto [id, port] = features[index];
      for (const FacingFeature& other : features.first(index)) {
        if (board[other.id].kind != board[id].kind || cell.threats.size() == cell.threats.capacity()) continue;
        const int gain = Hope(GainByJoining(PartyOf(id), other.id));
        cell.threats.push_back({gain, board[id].kind, uint8_t(port), uint8_t(other.port)});
      }
    }
  }
}

}  // namespace carcsim::heuristic
