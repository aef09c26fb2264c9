// What features are worth. They need not be on the board, so a move can be valued without being played.
#pragma once

#include "engine/game/state.h"

namespace carcsim {

inline constexpr int kFieldRate = 3, kBarnRate = 4, kJoinedBarnRate = 1;
inline constexpr int kMonasteryPoints = 9;  // Of a complete one.

// What each tile and pennant of a road, city or monastery gives, as complete or as incomplete at the end.
constexpr int Rate(const FeatureFacts& feature, bool complete) {
  const bool raised = feature.traits.HasAny({Trait::kInn, Trait::kCathedral}), besieged = feature.Has(Trait::kBesieged);
  return complete ? 1 + feature.Is(FeatureKind::kCity) + raised - besieged : !raised & !besieged;
}
// Whether its Value follows from the Rate alone.
inline bool GoesByRate(const State& state, const FeatureFacts& feature) {
  constexpr EnumSet<Trait, uint16_t> kMagic = {Trait::kMage, Trait::kWitch};
  return ((feature.traits & kMagic).bits() | feature.buildings |
          (state.variants & VariantSet{Variant::kTinyCity2}).bits()) == 0;
}

// BASE-8, for `tiles` tiles.
inline int Value(const State& state, const FeatureFacts& feature, int tiles, bool complete) {
  int rate = Rate(feature, complete);
  if (GoesByRate(state, feature)) [[likely]]
    return rate * (tiles + feature.pennants);
  if (state.Has(Variant::kTinyCity2) && feature.Is(FeatureKind::kCity) && tiles == 2 && rate == 2) rate = 1;
  int value = rate * (tiles + feature.pennants);
  if (feature.traits.Has(Trait::kMage)) value += tiles;
  if (feature.traits.Has(Trait::kWitch)) value = (value + 1) / 2;
  return feature.buildings == 0 ? value : value + little_buildings::Bonus(state, feature.buildings);
}
inline int Value(const State& state, const Feature& feature, bool complete) {
  return Value(state, feature, feature.Tiles(), complete);
}

// What a pig and a herd add to the rate of a player's farmers (BASE-9, RIVER-3).
inline int FieldBonus(const Feature& field, Seat seat) {
  return field.figures.Has(FigureOf(seat, FigureKind::kPig)) + field.Has(Trait::kHerd);
}

// BASE-9, SIEGE-2, BARN-3.
inline int FieldValue(const State& state, const CompletedCities& cities, const Feature& field, int rate, int bonus) {
  int value = field.members.Count() * (rate + bonus);
  if (!state.castles.built.empty() || &cities != &state.cities) value += field.members.CountShared(cities.castles);
  if (state.Has(Expansion::kSiege)) {
    value += field.members.CountShared(cities.besieged) * (state.Has(Variant::kSiegePig7) ? rate : rate + bonus);
  }
  return field.buildings == 0 ? value : value + little_buildings::Bonus(state, field.buildings);
}
inline int FieldValue(const State& state, const Feature& field, int rate, int bonus) {
  return FieldValue(state, state.cities, field, rate, bonus);
}

constexpr PointSource SourceOf(FeatureKind kind) {
  return kind == FeatureKind::kCastle ? PointSource::kCastles : static_cast<PointSource>(kind);
}
static_assert(SourceOf(FeatureKind::kMonastery) == PointSource::kMonasteries);

// Calls visit(feature) once for each feature that holds any of `figures`.
template <typename Visit>
void ForEachFeatureUnder(const State& state, FigureSet figures, Visit visit) {
  while (figures.Any()) {
    const Feature& feature = state.FeatureUnder(figures.First());
    figures -= feature.figures;
    visit(feature);
  }
}

}  // namespace carcsim
