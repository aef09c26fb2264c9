// The judge's notes on the board as it is. Each is made when it is first needed, and lasts for one decision.
#pragma once

#include "engine/bots/foresight/join.h"
#include "engine/bots/heuristic/judge.h"
#include "engine/bots/heuristic/layout.h"

namespace carcsim::heuristic {

struct alignas(64) FeatureNote {
  FeatureKind kind;
  uint16_t ends;     // The open ends that face a cell.
  Difficulty cells;  // The sum over its open cells.
  CitySet cities;    // A city's own bit, or the cities beside a field.
  Appraisal appraisal;
  int field_stake;      // What the farmers beside a city gain if it is finished; those of a field, by any city.
  int finished_points;  // Of a field,
  int prospects;        // and the sum of its cities' prospects.
  Ownership ownership;
};

// An occupied feature, as it counts when it might be joined to another. It need not be on the board.
struct Party {
  const Feature& feature;
  const Ownership& ownership;
  int points;           // What its owners can expect.
  int worth;            // Of a field,
  int finished_points;  // with these two as in FeatureNote.
  CitySet cities;
};

// An occupied feature that faces a cell.
struct FacingFeature {
  FeatureId id;
  Port port;
};

// The occupied features that face an empty cell.
struct CellNote {
  struct Threat {
    int gain;  // If the two are joined.
    FeatureKind kind;
    uint8_t a, b;  // Their ports.
  };

  EnumSet<FeatureKind, uint8_t> kinds;
  FixedList<FacingFeature, 4> lines;
  FixedList<FacingFeature, 8> fields;
  bool has_threats;  // Whether they have been looked for.
  FixedList<Threat, 8> threats;
};

// An occupied city that faces the same cell as another. Each pair is noted both ways round.
struct Fight {
  int chance;  // As ChanceOfJoining gives it.
  FeatureId city, other;
  SiteId site;

  auto operator<=>(const Fight&) const = default;
};

class Survey {
 public:
  Survey(const Terms& terms, const Ruleset& rules) : judge_(terms, rules) {}

  // How much fields and the unfinished cities beside them count for each other, which takes long to find.
  enum class Detail : uint8_t { kNone, kCitiesForFields, kFull };

  void Begin(const State& state, Seat seat, Detail detail) {
    judge_.Begin(state, seat);
    detail_ = detail;
    is_prepared_ = false;
  }
  // Needed after that for all but the judge's state, seat and terms. Calling it again does nothing.
  void Prepare() {
    if (!std::exchange(is_prepared_, true)) ForgetNotes();
  }

  const Judge& judge() const { return judge_; }
  const Layout& layout() const { return layout_; }
  // Spares tracing the whole board, when the next state is nearer to that layout's than to the last.
  void GoBackTo(const Layout& layout) { layout_.CopyUsed(layout); }

  const FeatureNote& Of(FeatureId id) {
    const uint32_t place = note_numbers_[Index(id)] - first_note_;
    if (place >= static_cast<uint32_t>(notes_.size())) [[unlikely]]
      return Appraise(id);
    return notes_[place];
  }
  // For a cell of the frontier.
  const CellNote& OfCell(SiteId site) { return NoteOf(site); }

  // What those cities are worth to a field, against as many that it counts already.
  int Prospects(CitySet cities) {
    if ((cities & ~weighed_cities_) != 0) [[unlikely]]
      WeighCities(cities & ~weighed_cities_);
    int sum = 0;
    for (const int city : Bits(cities)) sum += city_prospects_[city];
    return sum;
  }
  // With Detail::kFull: the same, and without a branch for the first three.
  int ProspectsOfFew(CitySet cities) const {
    int sum = 0;
#pragma GCC unroll 3
    for (int city = 0; city < 3; ++city, cities &= cities - 1) sum += city_prospects_[std::countr_zero(cities)];
    for (const int city : Bits(cities)) sum += city_prospects_[city];
    return sum;
  }
  // What the farmers beside any of those cities gain by one more that is finished.
  int FieldStake(CitySet cities) const;
  int FieldStakeIn(FeatureId city) const {
    return city_stakes_[std::countr_zero(layout_.CitiesOf(city) & counted_cities_)];
  }
  bool counts_cities() const { return detail_ != Detail::kNone; }
  // The sum over a line's open cells, and with its ends that face none.
  Difficulty DifficultyOfCells(FeatureId id, FeatureKind kind) const;
  Difficulty DifficultyOf(const FeatureFacts& line, Difficulty cells, int ends) const {
    if (line.open == ends) [[likely]]
      return cells;
    const Difficulty unknown = judge_.chances().OfUnknownEnd();
    return line.open < ends ? unknown * line.open : cells + unknown * (line.open - ends);
  }

  // Of an occupied monastery, if a cell beside it with those needs gets a tile.
  int GainByFilling(FeatureId monastery, Needs needs);
  // The monastery of a tile that would lie on `site`, and leave the cells on its sides with those needs.
  std::pair<FeatureFacts, Difficulty> NewMonastery(const Site& site, const TileType& type,
                                                   std::array<Needs, 4> needs_beside) const;

  Forecast ForecastOf(FeatureId id, const Feature& feature);
  // Of the feature `id` of the board, were it changed to `after`.
  int WorthAs(FeatureId id, const Feature& after);
  // If the figure went back to its owner.
  int ChangeByLosing(Figure figure);
  Party PartyOf(FeatureId id) {
    const FeatureNote& note = Of(id);
    const Appraisal& appraisal = note.appraisal;
    return {judge_.state().board[id], note.ownership,       appraisal.points,
            appraisal.worth,          note.finished_points, note.cities};
  }
  // If the two are joined.
  [[gnu::noinline]] int GainByJoining(const Party& party, FeatureId other);
  // That gain as it counts before it happens: a loss has a weight of its own.
  int Hope(int gain) const { return gain > 0 ? gain : Scale(gain, judge_.terms()[Term::kRivalJoin]); }
  // The weight of such hopes for a new follower. It follows the scores near the end: see Term::kGamble.
  int claim_approach() const { return claim_approach_; }
  // The share of that gain which is to be expected from a cell where they have those ports.
  int ChanceOfJoining(FeatureKind kind, Needs needs, Port a, Port b) const;
  // What may yet be joined in a cell of the frontier, were these its needs.
  int Threats(SiteId site, Needs needs) {
    CellNote& cell = NoteOf(site);
    if (!cell.has_threats) FindThreats(cell);
    int sum = 0;
    for (const auto& [gain, kind, a, b] : cell.threats) sum += Scale(gain, ChanceOfJoining(kind, needs, a, b));
    return sum;
  }

  // Fights are looked for only with Detail::kCitiesForFields or more.
  bool has_fights() const { return !fights_.empty(); }
  // What a fight of `city` adds to the gain if a third joins it, which has that majority, points and parts.
  [[gnu::noinline]] int GainInFights(FeatureId city, const Majority& third, int points,
                                     std::span<const FeatureId> parts);
  // What becomes of the hopes and fears in other cells, when a tile on `filled` makes those parts into `city`.
  [[gnu::noinline]] int ChangeInFights(const Party& city, std::span<const FeatureId> parts, SiteId filled);

 private:
  void ForgetNotes();
  void AddFight(Fight fight);
  [[gnu::noinline]] void FindFights();
  int Desperation();
  [[gnu::noinline]] const FeatureNote& Appraise(FeatureId id);
  FeatureNote& NewNote(FeatureId id);
  const FeatureNote& NoteLine(FeatureId id);
  const FeatureNote& NoteField(FeatureId id);
  const FeatureNote& NoteMonastery(FeatureId id);
  [[gnu::noinline]] void WeighCities(CitySet cities);
  [[gnu::noinline]] void NoteFarms();
  CellNote& NoteOf(SiteId site) {
    const int place = cell_places_[Index(site)];
    return place < noted_sites_.size() && noted_sites_[place] == site ? cells_[place] : NoteCell(site);
  }
  [[gnu::noinline]] CellNote& NoteCell(SiteId site);
  [[gnu::noinline]] void FindThreats(CellNote& cell);

  Judge judge_;
  Detail detail_ = Detail::kNone;
  bool is_prepared_ = false;
  int claim_approach_ = 0;
  CitySet counted_cities_ = 0;  // All of them, or none.
  CitySet weighed_cities_ = 0;
  std::array<int, 65> city_prospects_{};  // By a city's bit; the last is for none.
  int farms_ = 0;                         // With Detail::kFull, the first notes are those of the occupied fields.
  std::array<int, 65> city_stakes_{};     // By a city's bit; the last is for none.
  // Notes are numbered on from one decision to the next, and the few of this one lie together.
  uint32_t first_note_ = 1;
  std::array<uint32_t, kMaxSegments> note_numbers_{};  // By FeatureId: its last note.
  FixedList<FeatureNote, kMaxSegments> notes_;
  // The cells that have a note, in the order of `cells_`, so that the few that a decision needs lie together.
  FixedList<SiteId, Frontier::kSlots> noted_sites_;
  std::array<uint16_t, kMaxSites> cell_places_{};
  FixedList<CellNote, Frontier::kSlots> cells_;
  FixedList<Fight, 3 * Layout::kMaxEnds> fights_;
  Layout layout_;
};

inline Difficulty Survey::DifficultyOfCells(FeatureId id, FeatureKind kind) const {
  constexpr int kUsual = 3;  // So many are added without a branch.
  const Layout::OpenCells& cells = layout_.CellsOf(id);
  Difficulty sum;
#pragma GCC unroll 3
  for (int cell = 0; cell < kUsual; ++cell) sum += judge_.chances().OfCell(kind, cells.needs[cell]);
  for (int cell = kUsual; cell < cells.count; ++cell) sum += judge_.chances().OfCell(kind, cells.needs[cell]);
  return sum;
}

inline int Survey::FieldStake(CitySet cities) const {
  if (detail_ != Detail::kFull) return 0;
  if ((cities & (cities - 1)) == 0) return city_stakes_[std::countr_zero(cities)];
  int sum = 0;
  for (const FeatureNote& farm : std::span(notes_).first(farms_))
    sum += (farm.cities & cities) != 0 ? farm.field_stake : 0;
  return sum;
}

inline int Survey::ChanceOfJoining(FeatureKind kind, Needs needs, Port a, Port b) const {
  const Chances& chances = judge_.chances();
  const auto weighed = [&](int chance, Term term) {
    return chance * chances.Shelter(needs) * judge_.terms()[term] >> 16;
  };
  if (kind == FeatureKind::kField) return weighed(chances.OfJoiningFields(needs, a, b), Term::kFieldJoin);
  const bool city = kind == FeatureKind::kCity;
  return weighed(chances.OfDrawing(city ? Use::kJoinsCities : Use::kJoinsRoads, needs),
                 city ? Term::kCityJoin : Term::kRoadJoin);
}

}  // namespace carcsim::heuristic
