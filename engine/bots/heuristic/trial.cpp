#include "engine/bots/heuristic/trial.h"

#include "engine/base/kernel.h"

namespace carcsim::heuristic {

Trial::Trial(Survey& survey, const Claims& claims, const TileType& type, ShortCuts short_cuts)
    : survey_(survey),
      claims_(claims),
      judge_(survey.judge()),
      state_(judge_.state()),
      board_(state_.board),
      type_(type),
      short_cuts_(short_cuts == ShortCuts::kYes && !type.Has(Mark::kRiver)),
      without_figure_(HasBonuses(state_) ? judge_.terms()[Term::kOtherAction] : 0),
      finishes_(state_, kNoSite) {
  if (!type.marks.HasAny({Mark::kVolcano, Mark::kOutbreak})) {
    placeable_ = state_.figures.supply.Of(judge_.me()) - (claims.MayDeploy() ? FigureSet() : kFollowers);
  }
  for (size_t kind = 0; kind < claimants_.size(); ++kind) {
    const FigureSet able = placeable_ & FollowersAllowedOn(static_cast<FeatureKind>(kind));
    if (able.Any() && claims.Allows(static_cast<FeatureKind>(kind))) {
      const FeatureFacts bare = {.kind = FeatureKind::kCity}, flagged = {.pennants = 1, .kind = FeatureKind::kCity};
      const int strength = Strength(able.First(), bare);
      claimants_[kind] = {able.First(), claims.Reserve(able.First()), strength,
                          Strength(able.First(), flagged) - strength};
    }
  }
  for (const int index : Bits(type.Lines())) {
    const FeatureFacts& line = type.segments[index].facts;
    const int tunnel_mouths = line.open - PopCount(type.faces[0].ports_of[index]);
    unknown_ends_[index] = judge_.chances().OfUnknownEnd() * tunnel_mouths;
    starts_[index] = judge_.OfOpenLine(line, 1, unknown_ends_[index]);
  }
  const Claimant& farmer = claimants_[Index(FeatureKind::kField)];
  const int cheapest = std::min(judge_.Deployment().Until(0), judge_.AbsenceOf(judge_.me()).Until(0)) + farmer.reserve;
  for (const int index : Bits(type.Fields())) {
    const SegmentShape& shape = type.segments[index];
    const int best_prospects = PopCount(shape.borders) * std::max(judge_.Prospect(kOne), kOne);
    const int at_best =
        judge_.ClaimedField(judge_.OfField(0, shape.facts.OpenHalfEdges(), best_prospects), farmer.strength);
    idle_fields_ |= (at_best - cheapest <= without_figure_) << index;
  }
}

CARCSIM_KERNEL int Trial::OfJoining(Handle handle, FigureSet newcomer, int points, CitySet cities) {
  FixedList<Verge, 4> outskirts;
  for (const int place : Bits(handle.contests)) {
    const Side side = SideOf(place);
    outskirts.push_back({side, needs_beside_[side], &survey_.OfCell(view_->slots_beside[side])});
  }
  Joined joined;
  Join(board_, view_->around, *tile_, handle.index, joined);
  joined.feature.figures |= newcomer;
  return claims_.OfJoining(joined.feature, points, cities, joined.ports, outskirts, view_->around.AllAt(joined.parts));
}

// For a free feature that the tile completes.
inline void Trial::ConsiderFinish(const FeatureFacts& feature, const Forecast& forecast, int field_stake,
                                  const Appraisal& free) {
  const Figure follower = claimants_[Index(feature.kind)].follower;
  if (follower == kNoFigure) return;
  for (int& best : best_figure_)
    best = std::max(best, claims_.OfFree(follower, feature, forecast, field_stake, free.worth).gain);
}

// What sets a line's hurdles right where its `parts` had to fill a cell beside this one already.
Hurdles Trial::HurdlesOfSharedCells(FeatureKind kind, PortSet parts, PortSet leaving) const {
  Hurdles hurdles;
  for (const Side side : kSides) {
    const int had = PopCount(shared_[side] & parts);
    const bool is_counted = (leaving >> PortAt(side, kMiddle)) & 1;
    hurdles += judge_.chances().OfCell(kind, needs_beside_[side]) * ((had > 0) & !is_counted) -
               judge_.chances().OfCell(kind, view_->needs_beside[side]) * had;
  }
  return hurdles;
}

inline void Trial::JoinLine(const Joined& line) {
  const Feature& feature = line.feature;
  const Surroundings& around = view_->around;
  const PortSet leaving = line.ports & ~around.site.ports;
  Hurdles hurdles = HurdlesBeyond(feature.kind, leaving & ~tile_->ramp);
  NewCity city{};
  FieldSet fields = 0;
  int ends = PopCount(leaving & ~tile_->ramp) - PopCount(line.ports & around.site.ports);
  for (const Port port : Bits(line.parts)) {
    const FeatureNote& part = survey_.Of(around.At(port));
    gain_ -= part.appraisal.worth;
    hurdles += part.cells - judge_.chances().OfCell(feature.kind, view_->needs);
    ends += part.ends;
    city.parts |= part.cities;
    fields |= part.fields;
  }
  if ((all_shared_ & line.parts) != 0) hurdles += HurdlesOfSharedCells(feature.kind, line.parts, leaving);
  // Ends that face no cell are tunnel mouths, or the far ends of bridges.
  hurdles += judge_.chances().OfUnknownEnd() * std::max(feature.open - ends, 0);

  const int field_stake = survey_.FieldStake(fields);
  const Forecast forecast = judge_.OfLine(feature, line.Tiles(), hurdles);
  const Appraisal appraisal = judge_.AppraiseLine(feature, judge_.StanceOf(feature), forecast, field_stake);
  gain_ += appraisal.worth;
  if (feature.Is(FeatureKind::kCity)) {
    for (const int index : Bits(line.segments)) city.borders |= tile_->ShapeOf(index).borders;
    city.prospect = judge_.Prospect(feature, appraisal.chance);
    cities_.push_back(city);
    joined_cities_ |= city.parts;
  }
  follower_returns_ |= feature.Complete() & feature.figures.Of(judge_.me()).Any();
  if (HasBonuses(state_) && feature.Complete()) finishes_.Add(around, line);
  if (!line.on_tile) return;

  const Handle handle = {std::countr_zero(line.segments), view_->Contests(feature.kind, line.ports)};
  if (!feature.Occupied() && feature.Complete()) {
    ConsiderFinish(feature, forecast, field_stake, appraisal);
  } else if (!feature.Occupied()) {
    ConsiderLine(feature, handle, forecast, field_stake, appraisal);
  } else if (handle.contests != 0) {
    gain_ += OfJoining(handle, {}, appraisal.points, 0);
  }
  ConsiderBuilder(feature, feature.figures, appraisal.chance);
}

CARCSIM_KERNEL void Trial::JoinLines(LocalSet lines) {
  ForEachJoinedLine(board_, view_->around, *tile_, lines, [&](const Joined& line) { JoinLine(line); });
}

// As Survey::Prospects, with the tile's cities as they would be. `fields` are the tile's own.
inline int Trial::Prospects(CitySet cities, LocalSet fields) const {
  int prospects = survey_.Prospects(cities & ~joined_cities_);
  for (const NewCity& city : cities_) {
    prospects += city.prospect & -int{((cities & city.parts) | (fields & city.borders)) != 0};
  }
  return prospects;
}

// JoinLine has counted what the change in the tile's cities does for the fields that were beside them.
inline int Trial::WorthOfPart(const FeatureFacts& part, const FeatureNote& note) const {
  if ((note.cities & joined_cities_) == 0) return note.appraisal.worth;
  const Forecast forecast = judge_.OfField(note.finished_points, part.OpenHalfEdges(), Prospects(note.cities, 0));
  return judge_.WorthOfField(note.stance, forecast);
}

inline void Trial::ConsiderPigAndBarn(const Joined& joined, const Forecast& forecast, int worth) {
  const auto consider = [&](Figure figure) {
    Feature field = joined.feature;
    field.figures |= FigureSet(figure);
    const int value = judge_.WorthOfField(judge_.StanceOf(field), forecast) - worth - claims_.Reserve(figure);
    for (int& best : best_figure_) best = std::max(best, value);
  };
  const Figure pig = FigureOf(judge_.me(), FigureKind::kPig), barn = FigureOf(judge_.me(), FigureKind::kBarn);
  if (placeable_.Has(pig) && traders_builders::SuitsPig(state_, joined.feature, judge_.me())) consider(pig);
  if (placeable_.Has(barn) && (joined.feature.figures & kBarns).Empty() && claims_.Allows(FeatureKind::kField) &&
      abbey_mayor::HasBarnCorner(board_, view_->around.site, tile_->face, joined.ports)) {
    consider(barn);
  }
}

inline void Trial::JoinField(const Joined& joined) {
  const Feature& field = joined.feature;
  if (!field.Occupied() && placeable_.Empty()) return;
  CitySet cities = 0;
  for (const Port port : Bits(joined.parts)) {
    const FeatureNote& note = survey_.Of(view_->around.At(port));
    cities |= note.cities;
    gain_ -= WorthOfPart(board_[view_->around.At(port)], note);
  }
  const Forecast forecast = judge_.OfField(field, Prospects(cities, joined.segments));
  const int worth = judge_.WorthOfField(judge_.StanceOf(field), forecast);
  gain_ += worth;
  const Handle handle = {std::countr_zero(joined.segments), view_->Contests(FeatureKind::kField, joined.ports)};
  if (!field.Occupied()) {
    ConsiderField(handle, forecast, cities);
  } else if (handle.contests != 0) {
    gain_ += OfJoining(handle, {}, forecast.sure, cities);
  }
  if ((placeable_ - kFollowers).Any()) ConsiderPigAndBarn(joined, forecast, worth);
}

CARCSIM_KERNEL void Trial::JoinFields(LocalSet fields) {
  ForEachJoined(board_, view_->around, *tile_, fields, [&](const Joined& field) { JoinField(field); });
}

void Trial::FinishMonasteries() {
  for (const int number : Bits(view_->finished_monasteries)) {
    const FeatureId id = board_.FeatureIdOf(board_.Monastery(number));
    Feature monastery = board_[id];
    monastery.open = 0;
    finishes_.Add(id, monastery);
    follower_returns_ |= monastery.figures.Of(judge_.me()).Any();
  }
}

CARCSIM_KERNEL void Trial::FoundMonastery() {
  const Site& site = view_->around.site;
  FeatureFacts monastery = type_.segments[type_.MonasteryIndex()].facts;
  Hurdles hurdles;
  const auto pass = [&](const Site& near, Needs needs) {
    monastery.open -= near.HasTile();
    monastery.buildings |= near.BuildingBit();
    hurdles += judge_.chances().OfCell(FeatureKind::kMonastery, needs) * !near.HasTile();
  };
  for (const Side side : kSides) {
    const Site& corner = board_[board_.SiteAt(site.cell + kTowards[side] + kTowards[Turned(side, 1)])];
    pass(corner, NeedsOf(board_, corner));
    pass(board_[site.Neighbour(side)], needs_beside_[side]);
  }
  const Forecast forecast = judge_.OfLine(monastery, 9 - monastery.open, hurdles);
  monastery.Complete() ? ConsiderFinish(monastery, forecast, 0, {})
                       : ConsiderLine(monastery, {}, forecast, 0, {.earliness = hurdles.Earliness()});
}

int Trial::ValueOfSymbols() const {
  const Cell cell = view_->around.site.cell;
  int value = wind_roses::IsInItsQuadrant(state_, type_, cell) ? kOne * wind_roses::kRosePoints : 0;
  if (!type_.marks.HasAny({Mark::kVolcano, Mark::kOutbreak})) return value;
  const int danger = judge_.terms()[type_.Has(Mark::kVolcano) ? Term::kDragonDanger : Term::kPlagueDanger];
  for (const Figure follower : state_.figures.on_board& kFollowers) {
    const int risk = Scale(danger, Nearness(state_.SiteUnder(follower).cell - cell));
    if (risk > 0) value += Scale(survey_.ChangeByLosing(follower), risk);
  }
  return value;
}

}  // namespace carcsim::heuristic
