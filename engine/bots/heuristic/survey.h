// The judge's notes on the board as it is. Each is made when it is first needed, and lasts for one decision.
#pragma once

#include <optional>

#include "engine/bots/foresight/join.h"
#include "engine/bots/heuristic/judge.h"
#include "engine/bots/heuristic/layout.h"

namespace carcsim::heuristic {

// Each occupied field beside an unfinished city has a bit.
using FieldSet = uint64_t;

// The share of a danger that reaches so far.
constexpr int Nearness(int steps) { return steps > 4 ? 0 : kOne * (5 - steps) * (5 - steps) / 16; }
constexpr int Nearness(Cell offset) { return Nearness(offset.Steps()); }

struct alignas(64) FeatureNote {
  uint32_t made;  // The decision in which it was.
  FeatureKind kind;
  uint16_t ends;   // The open ends that face a cell.
  Hurdles cells;   // The sum over its open cells.
  CitySet cities;  // A city's own bit, or the cities beside a field.
  Appraisal appraisal;
  int tiles;            // Of a road or city.
  int field_stake;      // Of a city: what the farmers beside it gain if it is finished,
  FieldSet fields;      // and their fields.
  int finished_points;  // Of a field,
  int prospects;        // and the sum of its cities' prospects.
  Stance stance;
};

// An occupied feature, as it counts when it might be joined to another.
struct Holding {
  const Feature* feature;
  const FeatureNote* note;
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

  uint32_t made;
  FixedList<Holding, 4> lines;
  FixedList<Holding, 8> fields;
  FixedList<Threat, 8> threats;
};

inline constexpr FeatureId kSeveralFeatures{0xFFFF};

// What a tile beside an empty cell has to mind.
struct CellBrief {
  // By FeatureKind: the one occupied feature that faces the cell, kNoFeature, or kSeveralFeatures.
  std::array<FeatureId, 4> holders;
  std::array<FeatureId, 4> waiting;  // The roads and cities that have to fill it.
  uint16_t waiting_count;
};

class Survey {
 public:
  Survey(const Terms& terms, const Ruleset& rules) : judge_(terms, rules) {}

  // Unless `thorough`, fields and the unfinished cities beside them count nothing for each other.
  void Begin(const State& state, Seat seat, bool thorough);
  // For all cells of the frontier.
  void WriteBriefs();

  const Judge& judge() const { return judge_; }
  const Layout& layout() const { return layout_; }

  // The monasteries that have a monk, by their number on the board.
  uint64_t monks() {
    if (!monks_) FindMonks();
    return *monks_;
  }

  const FeatureNote& Of(FeatureId id) {
    if (notes_[Index(id)].made != decision_) [[unlikely]]
      Appraise(id);
    return notes_[Index(id)];
  }
  // For a cell of the frontier.
  const CellNote& OfCell(Slot slot) {
    if (cells_[slot].made != decision_) NoteCell(slot);
    return cells_[slot];
  }
  // Needs WriteBriefs, except for Frontier::kVacantSlot.
  const CellBrief& BriefOf(Slot slot) const { return briefs_[slot]; }
  bool MayHoldThreats(Slot slot) const {
    constexpr uint64_t kTopBits = 0x8000'8000'8000'8000;  // Of these ids, only kSeveralFeatures has one.
    return !has_briefs_ | ((std::bit_cast<uint64_t>(briefs_[slot].holders) & kTopBits) != 0);
  }

  // Of cities and fields that have been noted.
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
  int Threats(Slot slot, Needs needs) {
    int sum = 0;
    for (const auto& [gain, kind, a, b] : OfCell(slot).threats) sum += Scale(gain, ChanceOfJoining(kind, needs, a, b));
    return sum;
  }

 private:
  struct Farms {
    FieldSet fields;
    int stake;
  };

  [[gnu::noinline]] void Appraise(FeatureId id);
  void NoteLine(FeatureId id);
  void NoteField(FeatureId id);
  void NoteMonastery(FeatureId id);
  Hurdles HurdlesOf(const FeatureNote& note, const FeatureFacts& line) const;
  void FindFarms();
  [[gnu::noinline]] void FindMonks();
  [[gnu::noinline]] void NoteCell(Slot slot);

  Judge judge_;
  uint32_t decision_ = 0;
  CitySet counted_cities_ = 0;  // All of them if the survey is thorough, and else none.
  CitySet noted_cities_ = 0;
  bool has_briefs_ = false;
  std::optional<uint64_t> monks_;
  CitySet farmed_cities_ = 0;
  // By a city's bit; the last is for the others.
  std::array<int, 65> city_prospects_{};
  std::array<Farms, 65> farms_beside_{};
  FixedList<int, 64> field_stakes_;
  std::vector<FeatureNote> notes_{kMaxSegments};
  std::vector<CellNote> cells_{Frontier::kSlots};
  std::array<CellBrief, Frontier::kSlots> briefs_{};
  Layout layout_;
};

}  // namespace carcsim::heuristic
