#include "engine/bots/heuristic/trial.h"

#include "engine/base/kernel.h"
#include "engine/bots/heuristic/places.h"

namespace carcsim::heuristic {

namespace {

// Of equal values, no figure wins, and then the first spot.
constexpr int kSpotBits = 4, kSpots = 1 << kSpotBits, kNoSpot = kSpots - 1;

}  // namespace

int ValueOfBonuses(const Judge& judge, const Finishes& finishes) {
  const State& state = judge.state();
  const Bonuses bonuses = FindBonuses(state, finishes);
  const int lasting = kOne + Scale(judge.terms()[Term::kTitles] - kOne, judge.time());
  int value = judge.Weigh(bonuses.points + bonuses.gold) + Scale(judge.Weigh(bonuses.goods + bonuses.titles), lasting);
  value += Scale(judge.Weigh(bonuses.ingots), judge.Fading(Term::kGold));
  value += Scale(judge.WeightOf(state.player) * bonuses.goods_taken, judge.Fading(Term::kGoods));
  for (const Figure follower : bonuses.from_castles) value -= judge.OfStand(kNoFeature, state.FeatureUnder(follower));
  const auto is_school_road = [](const Finish& finish) { return finish.feature.Has(Trait::kSchool); };
  if (!state.school.retired && std::ranges::any_of(finishes.list, is_school_road)) {
    value += Scale(judge.Fading(Term::kTeacher), judge.WeightOf(state.player));
  }
  return value;
}

Trial::Trial(Survey& survey, const Claims& claims, const TileType& type)
    : survey_(survey),
      claims_(claims),
      judge_(survey.judge()),
      state_(judge_.state()),
      board_(state_.board),
      type_(type),
      hand_(claims.HandFor(type)),
      finishes_(state_, kNoSite) {}

// For the figures of a line that leaves the tile at those ports.
inline int Trial::CostOfSendingOn(PortSet leaving, FigureSet figures) const {
  int cost = 0;
  for (const Port port : Bits(leaving & at_risk_))
    cost += judge_.CostOfWaiting(waiting_[SideOf(port)] | figures) - judge_.CostOfWaiting(waiting_[SideOf(port)]);
  return cost;
}

// The tile's edges narrow the cells beside it, for better or worse, for the features that it does not join.
inline void Trial::LookAround() {
  const Site& site = around_->site;
  const Chances& chances = judge_.chances();
  needs_ = NeedsOf(board_, site);
  needs_before_ = survey_.layout().BesideOf(around_->id).needs;
  next_cells_.clear();
  contested_ = {};
  shared_ = {};
  at_risk_ = 0;
  const CellSet& blockable = chances.counts().blockable();
#pragma GCC unroll 4
  for (int side = 0; side < 4; ++side) {
    needs_after_[side] = Beside(needs_before_[side], Opposite(static_cast<Side>(side)), tile_->pattern);
  }
  for (const int direction : Bits(site.EmptySides())) {
    const auto side = static_cast<Side>(direction);
    const Needs before = needs_before_[side], after = needs_after_[side];
    const auto narrow = [&](FeatureId id) {
      const FeatureNote& note = survey_.Of(id);
      gain_ += note.appraisal.ChangeBy(chances.OfCell(note.kind, after) - chances.OfCell(note.kind, before));
    };
    const SiteId id = board_.SiteAt(site.cell + kTowards[side]);
    const Site& cell = board_[id];
    FigureSet waiting;
    for (const int number : cell.monasteries) {
      const Feature& monastery = board_.FeatureOf(board_.Monastery(number));
      waiting |= monastery.figures;
      if (monastery.Occupied()) narrow(board_.FeatureIdOf(board_.Monastery(number)));
    }
    FixedList<FeatureId, 4> lines;
    for (const Port port : Bits(cell.ports & kMiddlePorts)) {
      if (!lines.Insert(board_.FeatureIdOf(cell.Across(port)))) continue;
      waiting |= board_[lines.back()].figures;
      const PortSet ports = around_->PortsOf(lines.back());
      shared_[side] |= ports;
      if (ports == 0) narrow(lines.back());
    }
    waiting_[side] = waiting;
    at_risk_ |= blockable.Has(after) << PortAt(side, kMiddle);
    gain_ -= (blockable.Has(after) - blockable.Has(before)) * judge_.CostOfWaiting(waiting);
    if (cell.ports == 0) continue;
    const CellNote& note = survey_.OfCell(id);
    if (note.kinds.Empty()) continue;
    gain_ += survey_.Threats(id, after) - survey_.Threats(id, before);
    next_cells_.push_back({side, after, &note});
    for (const FeatureKind kind : note.kinds) contested_[Index(kind)] |= 0xF << PortAt(side, kMiddle);
  }
  // What might have been joined in this cell either is joined now, or never will be.
  const int neighbours = board_.frontier().Neighbours(site.slot);
  if (neighbours > 1) gain_ -= judge_.OfLosing(survey_.Threats(around_->id, needs_));
  if (!tile_->IsAbbey()) gain_ += neighbours * judge_.terms()[Term::kSnug];
}

void Trial::LookAtAction() {
  Cells<1> cell;
  cell.push_back(around_->site.cell);
  FindOutlooks(survey_, type_, hand_.figures, cell, &outlook_);
  gain_ += outlook_.gain;
  best_figure_.fill(int64_t{std::max(hand_.without_figure, outlook_.action)} * kSpots + kNoSpot);
}

inline void Trial::PassMonasteries() {
  for (const int number : around_->site.monasteries) {
    const FeatureId id = board_.FeatureIdOf(board_.Monastery(number));
    if (!board_[id].Occupied()) continue;
    Feature monastery = board_[id];
    --monastery.open;
    served_ |= monastery.figures;
    gain_ += survey_.GainByFilling(id, needs_);
    if (!monastery.Complete()) continue;
    finishes_.Add(id, monastery);
    scored_ |= monastery.figures;
    follower_returns_ |= monastery.figures.Of(judge_.me()).Any();
  }
}

inline bool Trial::IsContested(const Joined& joined) const {
  return (joined.ports & contested_[Index(joined.feature.kind)]) != 0;
}

// What the occupied feature stands to gain by being joined to others in the cells beside.
inline int Trial::OfJoining(const Joined& joined, const Party& party) const {
  return IsContested(joined) ? Scale(claims_.OfJoining(party, joined.ports, next_cells_, around_->AllAt(joined.parts)),
                                     judge_.terms()[Term::kNewApproach])
                             : 0;
}

// The same for a free one, if a follower takes it.
inline int Trial::OfJoiningIfClaimed(const Joined& joined, int points, int finished_points, CitySet cities) const {
  if (!IsContested(joined)) return 0;
  return claims_.OfJoiningWith(hand_.For(joined.feature.kind).follower, joined.feature, points, finished_points, cities,
                               joined.ports, next_cells_, around_->AllAt(joined.parts));
}

inline void Trial::Consider(int value, bool follower_returns) {
  best_figure_[follower_returns] =
      std::max(best_figure_[follower_returns], int64_t{value} * kSpots + kNoSpot - 1 - spot_);
}

std::optional<int> Trial::spot() const {
  const int code = best_figure_[follower_returns_] & kNoSpot;
  return code == kNoSpot ? std::nullopt : std::optional(kNoSpot - 1 - code);
}

// For one that stays on the board, and is worth `value` before its cost.
inline void Trial::ConsiderFollower(int value, int earliness) {
  value += claim_bias_[spot_];
  int alone = value - judge_.Deployment().Until(earliness);
  int replaced = value - judge_.CostOfFollower(judge_.me()).Until(earliness);
  if (hand_.has_outlook) [[unlikely]] {
    alone = Endangered(alone, outlook_.danger) + outlook_.bonus;
    replaced = Endangered(replaced, outlook_.danger) + outlook_.bonus;
  }
  Consider(alone, false);
  Consider(replaced, true);
}

// For a road, city or monastery that is free, and not complete. `contests` is its gain from OfJoining.
inline void Trial::ConsiderLine(const FeatureFacts& line, const Forecast& forecast, int field_stake,
                                const Appraisal& free, int contests) {
  const Hand::Claimant& claimant = hand_.For(line.kind);
  const int strength = claimant.strength + claimant.per_pennant * line.pennants;
  const int value = judge_.ClaimedLine(forecast, strength, field_stake) - free.worth - claimant.reserve;
  ConsiderFollower(value + contests, free.earliness);
}

inline void Trial::ConsiderBuilder(const FeatureFacts& line, FigureSet figures, int chance) {
  if (!HasExpansions(state_) || figures.Of(judge_.me()).Empty()) return;
  const FigureSet builders = state_.All(FigureKind::kBuilder);
  if ((figures.Of(judge_.me()) & builders).Any() && state_.turn.builder == Turn::Builder::kUnused)
    gain_ += judge_.terms()[Term::kExtraTile];
  if ((hand_.figures & builders).Any() && !line.Complete()) {
    for (const bool returns : {false, true}) Consider(claims_.OfBuilder(line, chance), returns);
  }
}

void Trial::ConsiderPrincess(const Joined& city, const Forecast& forecast, int field_stake, int worth) {
  for (const int index : Bits(city.segments)) {
    if (!tile_->ShapeOf(index).marks.Has(SegmentMark::kPrincess)) continue;
    const int value = ValueOfPrincess(judge_, city.feature, forecast, field_stake, worth);
    for (const bool returns : {false, true}) Consider(value, returns);
  }
}

// For a free feature that the tile completes.
inline void Trial::ConsiderFinish(const FeatureFacts& feature, const Forecast& forecast, int field_stake,
                                  const Appraisal& free) {
  const Figure follower = hand_.For(feature.kind).follower;
  if (follower == kNoFigure) return;
  const int gain = claims_.OfFree(follower, feature, forecast, field_stake, free.worth).gain + claim_bias_[spot_];
  for (const bool returns : {false, true}) Consider(gain, returns);
}

// What sets a line's difficulty right where its `parts` had to fill a cell beside this one already.
Difficulty Trial::DifficultyOfSharedCells(FeatureKind kind, PortSet parts, PortSet leaving) const {
  Difficulty difficulty;
  for (const Side side : kSides) {
    const int had = PopCount(shared_[side] & parts);
    const bool is_counted = (leaving >> PortAt(side, kMiddle)) & 1;
    difficulty += judge_.chances().OfCell(kind, needs_after_[side]) * ((had > 0) & !is_counted) -
                  judge_.chances().OfCell(kind, needs_before_[side]) * had;
  }
  return difficulty;
}

inline void Trial::JoinLine(const Joined& line) {
  const Feature& feature = line.feature;
  const Surroundings& around = *around_;
  const PortSet leaving = line.ports & ~around.site.ports;
  Difficulty difficulty;
  for (const Port port : Bits(leaving & ~tile_->ramp)) {
    difficulty += judge_.chances().OfCell(feature.kind, needs_after_[SideOf(port)]);
  }
  NewCity city{};
  int ends = PopCount(leaving & ~tile_->ramp) - PopCount(line.ports & around.site.ports);
  for (const Port port : Bits(line.parts)) {
    const FeatureNote& part = survey_.Of(around.At(port));
    gain_ -= part.appraisal.worth;
    difficulty += part.cells - judge_.chances().OfCell(feature.kind, needs_);
    ends += part.ends;
    city.parts |= part.cities;
  }
  const PortSet all_shared = shared_[kNorth] | shared_[kEast] | shared_[kSouth] | shared_[kWest];
  if ((all_shared & line.parts) != 0) difficulty += DifficultyOfSharedCells(feature.kind, line.parts, leaving);
  // Ends that face no cell are tunnel mouths, or the far ends of bridges.
  difficulty += judge_.chances().OfUnknownEnd() * std::max(feature.open - ends, 0);

  const int field_stake = survey_.FieldStake(city.parts);
  const Forecast forecast = judge_.OfLine(feature, line.Tiles(), difficulty);
  const Ownership ownership = judge_.OwnershipOf(feature);
  const Appraisal appraisal = judge_.AppraiseLine(feature, ownership, forecast, field_stake);
  gain_ += appraisal.worth;
  if (feature.Is(FeatureKind::kCity)) {
    for (const int index : Bits(line.segments)) city.borders |= tile_->ShapeOf(index).borders;
    city.prospect = judge_.Prospect(feature, appraisal.chance);
    cities_.push_back(city);
    joined_cities_ |= city.parts;
  }
  follower_returns_ |= feature.Complete() & feature.figures.Of(judge_.me()).Any();
  if (feature.Complete()) scored_ |= feature.figures;
  if (HasExpansions(state_) && feature.Complete()) finishes_.Add(around, line);
  if (!line.on_tile) return;

  spot_ = std::countr_zero(line.segments);
  const Figure follower = hand_.For(feature.kind).follower;
  if (feature.Occupied()) {
    served_ |= feature.figures;
    const Party party = {feature, ownership, appraisal.points};
    gain_ += OfJoining(line, party) - CostOfSendingOn(leaving, feature.figures);
    if (survey_.has_fights()) gain_ += survey_.ChangeInFights(party, around.AllAt(line.parts), around.id);
    ConsiderBuilder(feature, feature.figures, appraisal.chance);
    if (hand_.has_princess) ConsiderPrincess(line, forecast, field_stake, appraisal.worth);
  } else if (feature.Complete()) {
    ConsiderFinish(feature, forecast, field_stake, appraisal);
  } else if (follower != kNoFigure) {
    ConsiderLine(feature, forecast, field_stake, appraisal,
                 OfJoiningIfClaimed(line, appraisal.points, 0, 0) - CostOfSendingOn(leaving, FigureSet(follower)));
  }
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
  return judge_.WorthOfField(note.ownership, forecast);
}

inline void Trial::ConsiderPigAndBarn(const Joined& joined, const Forecast& forecast, int worth) {
  const auto consider = [&](Figure figure) {
    Feature field = joined.feature;
    field.figures |= FigureSet(figure);
    const int value = judge_.WorthOfField(judge_.OwnershipOf(field), forecast) - worth - claims_.Reserve(figure);
    for (const bool returns : {false, true}) Consider(value, returns);
  };
  const FigureSet pigs = hand_.figures & state_.All(FigureKind::kPig),
                  barns = hand_.figures & state_.All(FigureKind::kBarn);
  if (pigs.Any() && traders_builders::SuitsPig(state_, joined.feature, judge_.me())) consider(pigs.First());
  if (barns.Any() && (joined.feature.figures & state_.All(FigureKind::kBarn)).Empty() &&
      claims_.Allows(FeatureKind::kField) &&
      abbey_mayor::HasBarnCorner(board_, around_->site, tile_->face, joined.ports)) {
    consider(barns.First());
  }
}

inline void Trial::JoinField(const Joined& joined) {
  const Feature& field = joined.feature;
  if (!field.Occupied() && hand_.figures.Empty()) return;
  spot_ = std::countr_zero(joined.segments);
  CitySet cities = 0;
  const Ownership* sole_ownership = &judge_.OwnershipOfNobody();
  for (const Port port : Bits(joined.parts)) {
    const FeatureId id = around_->At(port);
    cities |= survey_.counts_cities() ? survey_.layout().CitiesOf(id) : 0;
    if (!board_[id].Occupied()) continue;
    const FeatureNote& note = survey_.Of(id);
    gain_ -= WorthOfPart(board_[id], note);
    sole_ownership = board_[id].figures == field.figures ? &note.ownership : nullptr;
  }
  const int finished_points = judge_.FinishedPoints(field);
  const Forecast forecast = judge_.OfField(finished_points, field.OpenHalfEdges(), Prospects(cities, joined.segments));
  const Ownership ownership = sole_ownership != nullptr ? *sole_ownership : judge_.OwnershipOf(field);
  const int worth = judge_.WorthOfField(ownership, forecast);
  gain_ += worth;
  if (ownership.majority.has_barn) scored_ |= field.Followers();
  const Hand::Claimant& claimant = hand_.For(FeatureKind::kField);
  if (field.Occupied()) {
    gain_ += OfJoining(joined, {field, ownership, forecast.sure, worth - ownership.paid_now, finished_points, cities});
  } else if (claimant.follower != kNoFigure) {
    const int contests = OfJoiningIfClaimed(joined, forecast.sure, finished_points, cities);
    ConsiderFollower(judge_.ClaimedField(forecast, claimant.strength) - claimant.reserve + contests, 0);
  }
  if ((hand_.figures - kFollowers).Any()) ConsiderPigAndBarn(joined, forecast, worth);
}

CARCSIM_KERNEL void Trial::FoundMonastery() {
  spot_ = type_.MonasteryIndex();
  const auto [monastery, difficulty] = survey_.NewMonastery(around_->site, type_, needs_after_);
  const Forecast forecast = judge_.OfLine(monastery, 9 - monastery.open, difficulty);
  monastery.Complete() ? ConsiderFinish(monastery, forecast, 0, {})
                       : ConsiderLine(monastery, forecast, 0, {.earliness = difficulty.Earliness()}, 0);
}

int Trial::ValueOfSymbols() const {
  const Cell cell = around_->site.cell;
  int value = wind_roses::IsInItsQuadrant(state_, type_, cell) ? kOne * wind_roses::kRosePoints : 0;
  if (!type_.marks.HasAny({Mark::kVolcano, Mark::kOutbreak})) return value;
  const int danger = judge_.terms()[type_.Has(Mark::kVolcano) ? Term::kDragonDanger : Term::kPlagueDanger];
  for (const Figure follower : state_.figures.on_board& kFollowers) {
    const int risk = Scale(danger, Nearness(state_.SiteUnder(follower).cell - cell));
    if (risk > 0) value += Scale(survey_.ChangeByLosing(follower), risk);
  }
  return value;
}

CARCSIM_KERNEL int Trial::Value(Action option) {
  const Surroundings around(board_, option.site);
  const LaidTile tile = TileLaidBy(state_, option);
  around_ = &around;
  tile_ = &tile;
  gain_ = 0;
  served_ = scored_ = {};
  follower_returns_ = false;
  best_figure_.fill(int64_t{hand_.without_figure} * kSpots + kNoSpot);
  cities_.clear();
  joined_cities_ = 0;
  finishes_.tile = around.id;
  finishes_.list.clear();

  if (hand_.has_outlook) LookAtAction();
  LookAround();
  PassMonasteries();
  ForEachJoinedLine(board_, around, tile, tile.lines, [&](const Joined& line) { JoinLine(line); });
  ForEachJoined(board_, around, tile, type_.Fields(), [&](const Joined& field) { JoinField(field); });
  if (type_.Has(Mark::kMonastery) && hand_.For(FeatureKind::kMonastery).follower != kNoFigure) FoundMonastery();
  gain_ += best_figure_[follower_returns_] >> kSpotBits;
  // An abbey fits any hole, so filling one with it averts no trap.
  gain_ += (judge_.chances().counts().blockable().Has(needs_) & !tile.IsAbbey()) * judge_.CostOfWaiting(served_);
  if (!HasExpansions(state_)) return gain_;

  if (!finishes_.list.empty()) gain_ += ValueOfBonuses(judge_, finishes_);
  if (PlacesMatter(state_, type_)) gain_ += ValueOfPlace(survey_, type_, around.site);
  if (scored_.Any() && scored_.Of(judge_.me()).Empty()) gain_ += hand_.entry;
  if ((tile.bridge | tile.ramp) != 0) gain_ -= judge_.Fading(Term::kBridge);
  return type_.marks.HasAny({Mark::kQuarterRose, Mark::kVolcano, Mark::kOutbreak}) ? gain_ + ValueOfSymbols() : gain_;
}

}  // namespace carcsim::heuristic
