// The judge's notes on the board as it is. Each is made when it is first needed, and lasts for one decision.
#pragma once

#include "engine/bots/foresight/join.h"
#include "engine/bots/heuristic/judge.h"

namespace carcsim::heuristic {

// The first 64 unfinished cities, and the occupied fields, each have a bit.
using CitySet = uint64_t;
using FieldSet = uint64_t;

// The share of a danger that reaches so far.
constexpr int Nearness(int steps) { return steps > 4 ? 0 : kOne * (5 - steps) * (5 - steps) / 16; }
constexpr int Nearness(Cell offset) { return Nearness(offset.Steps()); }

struct FeatureNote {
  Appraisal appraisal;
  Hurdles cells;               // The sum over its open cells.
  CitySet cities;              // A city's own bit, or the cities beside a field.
  FieldSet fields;             // An occupied field's own bit, or the fields beside a city.
  uint32_t opened, appraised;  // The decisions in which the note was begun, and finished.
  int ends;                    // The open ends that face a cell.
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
  FixedList<Holding, 4> lines;  // Free ones too.
  FixedList<Holding, 8> fields;
  FixedList<Threat, 8> threats;
};

class Survey {
 public:
  Survey(const Terms& terms, const Ruleset& rules) : judge_(terms, rules) {}

  void Begin(const State& state, Seat seat);
  // Looks along the whole frontier, which is quicker than feature by feature, and tells fields of the unfinished cities
  // beside them. Call it before any note is asked for, or not at all.
  void MapFrontier();

  const Judge& judge() const { return judge_; }

  const FeatureNote& Of(FeatureId id) {
    if (notes_[Index(id)].appraised != decision_) Appraise(id);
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

  // Calls visit(site, needs) for each empty cell that a road, city or monastery has to fill; some perhaps twice.
  template <typename Visit>
  void ForEachOpenCell(FeatureId id, Visit visit) const {
    const Board& board = judge_.state().board;
    const auto look = [&](Cell cell) {
      const Site& site = board[board.SiteAt(cell)];
      if (!site.HasTile()) visit(site, NeedsOf(board, site));
    };
    if (board[id].Is(FeatureKind::kMonastery)) {
      for (const Cell offset : kAround) look(board.SiteOf(static_cast<SegmentId>(id)).cell + offset);
      return;
    }
    board.ForEachSegment(id, [&](SegmentId segment) {
      const Site& site = board.SiteOf(segment);
      for (const Port port : Bits(board.PortsOf(segment) & ~site.ports)) look(site.cell + kTowards[SideOf(port)]);
    });
  }

  // After MapFrontier: the roads and cities with an open cell, and each of their open ends.
  struct OpenEnd {
    FeatureId feature;
    uint16_t slot;
  };
  std::span<const FeatureId> open_lines() const { return open_lines_; }
  std::span<const OpenEnd> open_ends() const { return open_ends_; }

 private:
  FeatureNote& Open(FeatureId id);
  void Appraise(FeatureId id);
  Appraisal AppraiseAs(const FeatureNote& note, const Feature& feature) const;
  Hurdles HurdlesOf(const FeatureNote& note, const Feature& line) const;
  void FindOpenEnds();
  void NoteCell(const Site& site);

  Judge judge_;
  uint32_t decision_ = 0;
  bool mapped_ = false;
  std::array<int, 64> city_prospects_{}, field_stakes_{};
  FixedList<OpenEnd, 4 * Frontier::kSlots> open_ends_;
  FixedList<FeatureId, kMaxSegments> open_lines_;
  std::vector<FeatureNote> notes_{kMaxSegments};
  std::vector<CellNote> cells_{Frontier::kSlots};
};

}  // namespace carcsim::heuristic
