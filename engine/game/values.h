// What features are worth. They need not be on the board, so a move can be valued without being played.
#pragma once

#include "engine/game/state.h"

namespace carcsim {

inline constexpr int kFieldRate = 3, kBarnRate = 4, kJoinedBarnRate = 1;

// BASE-8 for a road, city or monastery of `tiles` tiles, as complete or as incomplete at the end.
inline int Value(const State& state, const FeatureFacts& feature, int tiles, bool complete) {
  const bool city = feature.kind == FeatureKind::kCity;
  const bool raised = feature.traits.HasAny({Trait::kInn, Trait::kCathedral});
  const bool besieged = feature.traits.Has(Trait::kBesieged);
  int rate = complete ? 1 + city + raised - besieged : !raised && !besieged;
  if (state.Has(Variant::kTinyCity2) && city && tiles == 2 && rate == 2) rate = 1;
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
  if (state.Has(Expansion::kBridgesCastlesBazaars)) value += (field.members & cities.castles).Count();
  if (state.Has(Expansion::kSiege)) {
    value += (field.members & cities.besieged).Count() * (state.Has(Variant::kSiegePig7) ? rate : rate + bonus);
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
