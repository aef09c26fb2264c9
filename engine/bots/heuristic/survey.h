// The judge's notes on the board as it is. Each is made when it is first needed, and lasts for one decision.
#pragma once

#include <optional>

#include "engine/bots/foresight/join.h"
#include "engine/bots/heuristic/judge.h"

namespace carcsim::heuristic {

// The first 64 unfinished cities that are noted each have a bit, as do the occupied fields beside them.
using CitySet = uint64_t;
using FieldSet = uint64_t;

// The share of a danger that reaches so far.
constexpr int Nearness(int steps) { return steps > 4 ? 0 : kOne * (5 - steps) * (5 - steps) / 16; }
constexpr int Nearness(Cell offset) { return Nearness(offset.Steps()); }

struct OpenCell {
  SiteId site;
  Needs needs;
};

struct FeatureNote {
  Appraisal appraisal;
  Stance stance;
  Hurdles cells;            // The sum over its open cells.
  CitySet cities;           // A city's own bit, or the cities beside a field.
  FieldSet fields;          // An occupied field's own bit, or the fields beside a city.
  uint32_t made, numbered;  // The decisions in which the note was made, and a field was given its bit.
  int16_t finished_points;  // Of a field.
  uint16_t ends;            // The open ends that face a cell.
  uint16_t first_cell, last_cell;
};

// An occupied feature, as it counts when it might be joined to another.
struct Holding {
  const Feature* feature;
  const FeatureNote* note;
  FeatureId id;
  Port port;
};

struct CellNote {
  struct Threat {
    int gain;  // If the two are joined.
    FeatureKind kind;
    uint8_t a, b;  // Their ports.
  };

  uint32_t made;
  EnumSet<FeatureKind, uint8_t> occupied;
  FixedList<Holding, 4> lines;  // Free ones too.
  FixedList<Holding, 8> fields;
  FixedList<Threat, 8> threats;
};

class Survey {
 public:
  Survey(const Terms& terms, const Ruleset& rules) : judge_(terms, rules) {}

  // Unless `thorough`, fields and the unfinished cities beside them count nothing for each other.
  void Begin(const State& state, Seat seat, bool thorough);

  const Judge& judge() const { return judge_; }

  // The monasteries that have a monk, by their number on the board.
  uint64_t monks() {
    if (!monks_) FindMonks();
    return *monks_;
  }

  const FeatureNote& Of(FeatureId id) {
    if (notes_[Index(id)].made != decision_) Appraise(id);
    return notes_[Index(id)];
  }
  // For a cell of the frontier.
  const CellNote& Of(const Site& site) {
    if (cells_[site.slot].made != decision_) NoteCell(site);
    return cells_[site.slot];
  }

  int Prospects(CitySet cities) const {
    int sum = 0;
    for (const int city : Bits(cities)) sum += city_prospects_[city];
    return sum;
  }
  int FieldStake(FieldSet fields) const {
    int sum = 0;
    for (const int field : Bits(fields)) sum += field_stakes_[field];
    return sum;
  }

  Forecast ForecastOf(FeatureId id, const Feature& feature);
  // Of the feature `id` of the board, were it changed to `after`.
  int WorthAs(FeatureId id, const Feature& after);
  // If the figure went back to its owner.
  int ChangeByLosing(Figure figure);
  // If an occupied feature, forecast to give `points`, is joined with `other`.
  int GainByJoining(const Feature& feature, int points, CitySet cities, const Holding& other) const;
  // The share of that gain which is to be expected from a cell where they have those ports.
  int ChanceOfJoining(FeatureKind kind, Needs needs, Port a, Port b) const;
  // What may yet be joined in a cell, were these its needs.
  int Threats(const CellNote& cell, Needs needs) const {
    int sum = 0;
    for (const auto& [gain, kind, a, b] : cell.threats) sum += Scale(gain, ChanceOfJoining(kind, needs, a, b));
    return sum;
  }

  // The empty cells that a road, city or monastery has to fill.
  std::span<const OpenCell> OpenCells(const FeatureNote& note) const {
    return {open_cells_.begin() + note.first_cell, open_cells_.begin() + note.last_cell};
  }

 private:
  [[gnu::noinline]] void Appraise(FeatureId id);
  void AddOpenCell(FeatureNote& note, FeatureKind kind, Cell cell);
  void WalkLine(FeatureId id, FeatureNote& note);
  void WalkField(FeatureId id, FeatureNote& note);
  FieldSet BitOfField(FeatureId id);
  Appraisal AppraiseAs(const FeatureNote& note, const Feature& feature, const Stance& stance,
                       int finished_points) const;
  Hurdles HurdlesOf(const FeatureNote& note, const Feature& line) const;
  [[gnu::noinline]] void FindMonks();
  [[gnu::noinline]] void NoteCell(const Site& site);

  Judge judge_;
  uint32_t decision_ = 0;
  bool thorough_ = false;
  std::optional<uint64_t> monks_;
  FixedList<int, 64> city_prospects_, field_stakes_;
  FixedList<OpenCell, 4 * Frontier::kSlots + 8 * kMaxMonasteries> open_cells_;
  std::vector<FeatureNote> notes_{kMaxSegments};
  std::vector<CellNote> cells_{Frontier::kSlots};
};

}  // namespace carcsim::heuristic
