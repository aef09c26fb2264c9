// What the rebuilt features pay, straight from the tables of docs/rules.md.

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "engine/game/rebuild.h"
#include "engine/game/scoring.h"

namespace carcsim {
namespace {

using PointsBySource = decltype(GameStatistics::points);

// BASE-6.
SeatSet PlainOwners(const RebuiltFeature& feature) {
  PerSeat<int> strengths{};
  for (const Figure follower : feature.figures& kFollowers) {
    const FigureKind kind = KindOf(follower);
    strengths[OwnerOf(follower)] += kind == FigureKind::kMayor ? feature.pennants : kind == FigureKind::kBig ? 2 : 1;
  }
  const int highest = std::ranges::max(strengths);
  SeatSet owners;
  for (Seat seat = 0; seat < kMaxPlayers; ++seat) owners.Set(seat, highest > 0 && strengths[seat] == highest);
  return owners;
}

// HOUSE-2.
int PlainBuildings(const State& state, const RebuiltFeature& feature) {
  int points = 0;
  for (int kind = 0; kind < little_buildings::kBuildingKinds; ++kind) {
    const int each = state.Has(Variant::kGradedBuildings) ? kind + 1 : 1;
    points += each * PopCount(feature.buildings & state.little_buildings.built[kind]);
  }
  return points;
}

// BASE-8: the points for each tile and pennant.
int PlainRate(const State& state, const RebuiltFeature& feature, bool complete) {
  const bool cathedral = feature.traits.Has(Trait::kCathedral), besieged = feature.traits.Has(Trait::kBesieged);
  if (feature.traits.Has(Trait::kInn)) return complete ? 2 : 0;
  if (feature.kind != FeatureKind::kCity) return 1;
  if (!complete) return cathedral || besieged ? 0 : 1;
  if (cathedral != besieged) return cathedral ? 3 : 1;
  return feature.tiles == 2 && state.Has(Variant::kTinyCity2) ? 1 : 2;
}

int PlainValue(const State& state, const RebuiltFeature& feature, bool complete) {
  int value = PlainRate(state, feature, complete) * (feature.tiles + feature.pennants);
  if (feature.traits.Has(Trait::kMage)) value += feature.tiles;
  if (feature.traits.Has(Trait::kWitch)) value -= value / 2;
  return value + PlainBuildings(state, feature);
}

// BASE-9, SIEGE-2.
int PlainFieldValue(const State& state, const RebuiltFeature& field, int rate, int bonus) {
  const int ordinary = field.cities + field.borders_carcassonne - field.castles - field.besieged;
  const int for_besieged = state.Has(Variant::kSiegePig7) ? 2 * rate + bonus : 2 * (rate + bonus);
  return ordinary * (rate + bonus) + field.castles * (rate + 1 + bonus) + field.besieged * for_besieged +
         PlainBuildings(state, field);
}

// BARN-3, COUNT-4.
void AddFieldAtEnd(const State& state, const RebuiltFeature& field, PointsBySource& points) {
  const FigureSet barns = field.figures & kBarns;
  for (const Seat seat : PlainOwners(field)) {
    const int bonus = field.figures.Has(FigureOf(seat, FigureKind::kPig)) + field.traits.Has(Trait::kHerd);
    points[seat][Index(PointSource::kFields)] += PlainFieldValue(state, field, barns.Any() ? 1 : 3, bonus);
  }
  for (const Figure barn : barns)
    points[OwnerOf(barn)][Index(PointSource::kBarns)] += PlainFieldValue(state, field, 4, 0);
}

PointSource PlainSource(FeatureKind kind) {
  if (kind == FeatureKind::kMonastery) return PointSource::kMonasteries;
  return kind == FeatureKind::kCity ? PointSource::kCities : PointSource::kRoads;
}

std::string PointsDifference(const PointsBySource& paid, const PointsBySource& plain, EnumSet<PointSource> sources) {
  for (Seat seat = 0; seat < kMaxPlayers; ++seat) {
    for (const PointSource source : sources) {
      if (paid[seat][Index(source)] == plain[seat][Index(source)]) continue;
      return fmt::format("p{} scores {} for {}, but {} by a rebuild", seat + 1, paid[seat][Index(source)], Name(source),
                         plain[seat][Index(source)]);
    }
  }
  return {};
}

constexpr EnumSet<PointSource> kCompletable = {PointSource::kCities, PointSource::kRoads, PointSource::kMonasteries};

}  // namespace

// Roads, cities, fields and monasteries only.
template <typename Visit>
void Rebuild::ForEachOccupied(Visit visit) const {
  for (FigureSet left = state_.figures.on_board; left.Any();) {
    const RebuiltFeature& feature = Of(state_.figures.At(left.First()));
    left -= feature.figures;
    if (feature.segments > 0 && feature.kind <= FeatureKind::kMonastery) visit(feature);
  }
}

std::string Rebuild::FinalScoreDifference() const {
  PointsBySource plain{};
  ForEachOccupied([&](const RebuiltFeature& feature) {
    if (feature.kind == FeatureKind::kField) {
      AddFieldAtEnd(state_, feature, plain);
      return;
    }
    for (const Seat seat : PlainOwners(feature)) {
      const bool as_complete = feature.kind == FeatureKind::kCity && state_.la_porxada.privileged.Has(seat);
      plain[seat][Index(PlainSource(feature.kind))] += PlainValue(state_, feature, as_complete);
    }
  });
  PerSeat<int32_t> totals{};
  GameStatistics paid{};
  FinalScores scores(totals, &paid);
  ScoreFeaturesAtEnd(state_, scores);
  return PointsDifference(paid.points, plain, kCompletable | EnumSet{PointSource::kFields, PointSource::kBarns});
}

std::string Rebuild::ScoringDifference() const {
  PointsBySource plain{};
  ForEachOccupied([&](const RebuiltFeature& feature) {
    if (feature.kind == FeatureKind::kField || feature.open > 0) return;
    for (const Seat seat : PlainOwners(feature)) {
      plain[seat][Index(PlainSource(feature.kind))] += PlainValue(state_, feature, true);
    }
  });
  const auto scored = std::make_unique_for_overwrite<State>();
  const auto unasked = std::make_unique_for_overwrite<Decision>();
  scored->CopyUsed(state_);
  scored->statistics = {};
  ScoreCompleted(*scored, *unasked);
  return PointsDifference(scored->statistics.points, plain, kCompletable);
}

}  // namespace carcsim
