#include "engine/bots/heuristic/placing.h"

#include "engine/base/kernel.h"
#include "engine/bots/heuristic/cell_trial.h"

namespace carcsim::heuristic {

int ValueOfBonuses(const Judge& judge, const Finishes& finishes) {
  const State& state = judge.state();
  const Bonuses bonuses = FindBonuses(state, finishes);
  const int lasting = kOne + Scale(judge.terms()[Term::kTitles] - kOne, judge.time());
  int value = judge.Weigh(bonuses.points + bonuses.gold) + Scale(judge.Weigh(bonuses.goods + bonuses.titles), lasting);
  value += Scale(judge.Weigh(bonuses.ingots), judge.Fading(Term::kGold));
  value += Scale(judge.WeightOf(state.player) * bonuses.goods_taken, judge.Fading(Term::kGoods));
  for (const Figure follower : bonuses.from_castles) value -= judge.OfStand(state.FeatureUnder(follower));
  const auto is_school_road = [](const Finish& finish) { return finish.feature.Has(Trait::kSchool); };
  if (!state.school.retired && std::ranges::any_of(finishes.list, is_school_road)) {
    value += Scale(judge.Fading(Term::kTeacher), judge.WeightOf(state.player));
  }
  return value;
}

inline CellTrial::CellTrial(Survey& survey, const Claims& claims, SiteId site)
    : survey_(survey),
      claims_(claims),
      judge_(survey.judge()),
      state_(judge_.state()),
      board_(state_.board),
      around_(board_, site),
      needs_(NeedsOf(board_, around_.site)),
      supply_(state_.figures.supply.Of(judge_.me()) - (claims.MayDeploy() ? FigureSet() : kFollowers)),
      here_({judge_.chances().OfCell(FeatureKind::kCity, needs_), judge_.chances().OfCell(FeatureKind::kRoad, needs_)}),
      finishes_(state_, site) {
  for (const int low_bit : Bits(~board_.frontier().fixed[around_.site.slot] & 0x55)) {
    const auto side = static_cast<Side>(low_bit / 2);
    const Site& beside = board_[board_.SiteAt(around_.site.cell + kTowards[side])];
    Neighbour neighbour = {
        .side = side, .before = NeedsOf(board_, beside), .monasteries = beside.monasteries & survey.monks()};
    if (beside.slot != Site::kNoSlot) {
      neighbour.note = &survey.Of(beside);
      for (const Holding& line : neighbour.note->lines) neighbour.shared |= around_.PortsOf(line.id);
      whatever_the_tile_ -= survey.Threats(*neighbour.note, neighbour.before);
      shared_ |= neighbour.shared;
    }
    neighbours_.push_back(neighbour);
  }
  if (IsBesideSeveralTiles()) whatever_the_tile_ -= survey.Threats(survey.Of(around_.site), needs_);
  SurroundMonasteries();
}

inline void CellTrial::SurroundMonasteries() {
  for (const int number : Bits(around_.site.monasteries & survey_.monks())) {
    const FeatureId id = board_.FeatureIdOf(board_.Monastery(number));
    Feature monastery = board_[id];
    --monastery.open;
    const FeatureNote& note = survey_.Of(id);
    const Hurdles hurdles = note.cells - judge_.chances().OfCell(FeatureKind::kMonastery, needs_);
    const Forecast forecast = judge_.OfLine(monastery, monastery.Tiles(), hurdles);
    whatever_the_tile_ += judge_.AppraiseLine(monastery, note.stance, forecast, 0).worth - note.appraisal.worth;
    if (!monastery.Complete()) continue;
    finishes_.Add(id, monastery);
    monk_returns_ |= monastery.figures.Of(judge_.me()).Any();
  }
  monasteries_finished_ = finishes_.list.size();
}

// The tile's edges narrow the cells beside it, for better or worse, for the features that it does not join.
inline void CellTrial::NarrowNeighbours(const LaidTile& tile) {
  const Chances& chances = judge_.chances();
  outskirts_.Clear();
  for (const Neighbour& neighbour : neighbours_) {
    const Needs after = needs_beside_[neighbour.side] =
        Beside(neighbour.before, Opposite(neighbour.side), tile.pattern);
    const auto narrow = [&](FeatureKind kind, const Appraisal& appraisal) {
      gain_ += appraisal.ChangeBy(chances.OfCell(kind, after) - chances.OfCell(kind, neighbour.before));
    };
    for (const int number : Bits(neighbour.monasteries)) {
      narrow(FeatureKind::kMonastery, survey_.Of(board_.FeatureIdOf(board_.Monastery(number))).appraisal);
    }
    if (neighbour.note == nullptr) continue;
    for (const Holding& line : neighbour.note->lines) {
      if (neighbour.shared == 0 || around_.PortsOf(line.id) == 0) narrow(line.feature->kind, line.note->appraisal);
    }
    gain_ += survey_.Threats(*neighbour.note, after);
    outskirts_.Add(neighbour.side, after, *neighbour.note);
  }
}

inline void CellTrial::ConsiderFollower(const Joined& joined, const Forecast& forecast, int field_stake,
                                        const Appraisal& free, CitySet cities) {
  const Feature& feature = joined.feature;
  const FigureSet able = placeable_ & FollowersAllowedOn(feature.kind);
  if (able.Empty() || !claims_.Allows(feature.kind)) return;
  const Figure follower = able.First();
  int extra = KindOf(follower) == FigureKind::kSmall || feature.Complete() ? 0 : -claims_.Reserve(follower);
  if (outskirts_.Contests(feature.kind, joined.ports)) {
    Feature claimed = feature;
    claimed.figures = FigureSet(follower);
    extra += claims_.OfJoining(claimed, free.points, cities, joined.ports, outskirts_, around_.AllAt(joined.parts));
  }
  const Claim claim = claims_.OfFree(follower, feature, forecast, field_stake, free.worth);
  best_figure_[false] = std::max(best_figure_[false], extra + claim.Costing(judge_.Deployment()));
  best_figure_[true] = std::max(best_figure_[true], extra + claim.Costing(judge_.AbsenceOf(judge_.me())));
}

// What the line still has to fill: to the `hurdles` and `ends` of its parts, it adds the cells that the tile opens or
// narrows.
inline Hurdles CellTrial::HurdlesOf(const LaidTile& tile, const Joined& line, Hurdles hurdles, int ends) const {
  const Chances& chances = judge_.chances();
  const Feature& feature = line.feature;
  const PortSet leaving = line.ports & ~around_.site.ports;
  for (const Port port : Bits(leaving & ~tile.ramp))
    hurdles += chances.OfCell(feature.kind, needs_beside_[SideOf(port)]);
  for (int index = 0; index < neighbours_.size() && (shared_ & line.parts) != 0; ++index) {
    const Neighbour& neighbour = neighbours_[index];
    const int had = PopCount(neighbour.shared & line.parts);
    const bool is_counted = (leaving >> PortAt(neighbour.side, kMiddle)) & 1;
    hurdles += chances.OfCell(feature.kind, needs_beside_[neighbour.side]) * (had > 0 && !is_counted) -
               chances.OfCell(feature.kind, neighbour.before) * had;
  }
  // Ends that face no cell are tunnel mouths, or the far ends of bridges.
  if (HasBonuses(state_)) {
    ends += PopCount(leaving & ~tile.ramp) - PopCount(line.ports & around_.site.ports);
    hurdles += chances.OfUnknownEnd() * std::max(feature.open - ends, 0);
  }
  return hurdles;
}

inline void CellTrial::JoinLine(const LaidTile& tile, const Joined& line) {
  const Feature& feature = line.feature;
  Hurdles hurdles{};
  NewCity city{};
  FieldSet fields = 0;
  int ends = 0;
  const Stance* stance = &survey_.Of(kNoFeature).stance;
  for (const Port port : Bits(line.parts)) {
    const FeatureNote& part = survey_.Of(around_.At(port));
    stance = &part.stance;
    gain_ -= part.appraisal.worth;
    hurdles += part.cells - here_[Index(feature.kind)];
    ends += part.ends;
    city.parts |= part.cities;
    fields |= part.fields;
  }

  const int field_stake = survey_.FieldStake(fields);
  const Forecast forecast = judge_.OfLine(feature, line.Tiles(), HurdlesOf(tile, line, hurdles, ends));
  const bool stands_as_before = (line.parts & (line.parts - 1)) == 0 && (feature.figures & kMayors).Empty();
  const Appraisal appraisal =
      judge_.AppraiseLine(feature, stands_as_before ? *stance : judge_.StanceOf(feature), forecast, field_stake);
  gain_ += appraisal.worth;
  if (feature.Is(FeatureKind::kCity)) {
    for (const int index : Bits(line.segments)) city.borders |= tile.ShapeOf(index).borders;
    city.prospect = judge_.Prospect(feature, appraisal.chance);
    cities_.push_back(city);
  }

  const FigureSet mine = feature.figures.Of(judge_.me());
  if (!feature.Occupied()) {
    if (line.on_tile) ConsiderFollower(line, forecast, field_stake, appraisal, 0);
  } else if (outskirts_.Contests(feature.kind, line.ports)) {
    gain_ += claims_.OfJoining(feature, appraisal.points, 0, line.ports, outskirts_, around_.AllAt(line.parts));
  }
  follower_returns_ |= feature.Complete() && mine.Any();
  if (!HasBonuses(state_)) return;
  if (feature.Complete()) finishes_.Add(around_, line);
  if (mine.Empty() || !line.on_tile) return;
  const Figure builder = FigureOf(judge_.me(), FigureKind::kBuilder);
  if (mine.Has(builder) && state_.turn.builder == Turn::Builder::kUnused) gain_ += judge_.terms()[Term::kExtraTile];
  if (placeable_.Has(builder) && !feature.Complete()) {
    for (int& best : best_figure_) best = std::max(best, claims_.OfBuilder(feature, appraisal.chance));
  }
}

// As Survey::Prospects, with the tile's cities as they would be. `fields` are the tile's own.
inline int CellTrial::Prospects(CitySet cities, LocalSet fields) const {
  int prospects = 0;
  for (const NewCity& city : cities_) {
    prospects += ((cities & city.parts) | (fields & city.borders)) != 0 ? city.prospect : 0;
    cities &= ~city.parts;
  }
  return prospects + survey_.Prospects(cities);
}

// Most fields of a tile start afresh or grow one other, and can take no figure that would gain. Says whether this was
// one.
inline bool CellTrial::GrowField(const LaidTile& tile, int index) {
  const PortSet ports = tile.face.ports_of[index], meeting = ports & around_.site.ports;
  const FeatureId id = around_.At(std::countr_zero(meeting | 1U << (kPorts - 1)));
  if (meeting != 0 && around_.PortsOf(id) != meeting) return false;
  const Feature& part = board_[id];
  if (!part.Occupied() && placeable_.Empty()) return true;
  if (outskirts_.Contests(FeatureKind::kField, ports)) return false;

  const FeatureNote& note = survey_.Of(id);
  const int open = part.OpenHalfEdges() + PopCount(ports) - 2 * PopCount(meeting);
  const Forecast after = judge_.OfField(note.finished_points, open, Prospects(note.cities, 1 << index));
  if ((placeable_ - kFollowers).Any() && MayWantPigOrBarn(part, after.sure)) return false;
  if (!part.Occupied())
    return judge_.Claimed(after, 2, 0) - judge_.FarmerCost() <= judge_.AbsenceOf(judge_.me()).Until(0);
  const int before = cities_.empty() ? note.appraisal.worth : WorthOfPart(part, note);
  gain_ += judge_.AppraiseField(part, note.stance, after).worth - before;
  return true;
}

inline bool CellTrial::MayWantPigOrBarn(const Feature& field, int points) const {
  const bool has_farmer = field.Followers().Of(judge_.me()).Any();
  if (IsBesideSeveralTiles() && (placeable_ & kBarns).Any() && (field.figures & kBarns).Empty()) return true;
  return has_farmer && (placeable_ & kPigs).Any() && points > kFieldRate * judge_.Fading(Term::kPig);
}

// JoinLine has counted what the change in the tile's cities does for the fields that were beside them.
inline int CellTrial::WorthOfPart(const Feature& part, const FeatureNote& note) const {
  const Forecast forecast = judge_.OfField(note.finished_points, part.OpenHalfEdges(), Prospects(note.cities, 0));
  return judge_.AppraiseField(part, note.stance, forecast).worth;
}

inline void CellTrial::JoinField(const LaidTile& tile, const Joined& joined) {
  const Feature& field = joined.feature;
  if (!field.Occupied() && placeable_.Empty()) return;
  CitySet cities = 0;
  for (const Port port : Bits(joined.parts)) {
    const FeatureNote& note = survey_.Of(around_.At(port));
    const Feature& part = board_[around_.At(port)];
    cities |= note.cities;
    gain_ -= cities_.empty() || !part.Occupied() ? note.appraisal.worth : WorthOfPart(part, note);
  }
  const Forecast forecast = judge_.OfField(field, Prospects(cities, joined.segments));
  const Appraisal appraisal = judge_.AppraiseField(field, judge_.StanceOf(field), forecast);
  gain_ += appraisal.worth;
  if (!field.Occupied()) {
    ConsiderFollower(joined, forecast, 0, appraisal, cities);
  } else if (outskirts_.Contests(FeatureKind::kField, joined.ports)) {
    gain_ += claims_.OfJoining(field, appraisal.points, cities, joined.ports, outskirts_, around_.AllAt(joined.parts));
  }
  if ((placeable_ - kFollowers).Any()) ConsiderPigAndBarn(tile, joined, forecast, appraisal.worth);
}

void CellTrial::ConsiderPigAndBarn(const LaidTile& tile, const Joined& joined, const Forecast& forecast, int worth) {
  const auto consider = [&](Figure figure) {
    Feature field = joined.feature;
    field.figures |= FigureSet(figure);
    const int value =
        judge_.AppraiseField(field, judge_.StanceOf(field), forecast).worth - worth - claims_.Reserve(figure);
    for (int& best : best_figure_) best = std::max(best, value);
  };
  const Figure pig = FigureOf(judge_.me(), FigureKind::kPig), barn = FigureOf(judge_.me(), FigureKind::kBarn);
  if (placeable_.Has(pig) && traders_builders::SuitsPig(state_, joined.feature, judge_.me())) consider(pig);
  if (placeable_.Has(barn) && (joined.feature.figures & kBarns).Empty() && claims_.Allows(FeatureKind::kField) &&
      abbey_mayor::HasBarnCorner(board_, around_.site, tile.face, joined.ports)) {
    consider(barn);
  }
}

void CellTrial::FoundMonastery(const LaidTile& tile) {
  const Joined monastery = {NewMonastery(board_, around_.site, tile.type)};
  Hurdles hurdles{};
  for (const Cell offset : kAround) {
    const Site& near = board_[board_.SiteAt(around_.site.cell + offset)];
    if (offset.x * offset.y == 0 || near.HasTile()) continue;
    hurdles += judge_.chances().OfCell(FeatureKind::kMonastery, NeedsOf(board_, near));
  }
  for (const Neighbour& neighbour : neighbours_) {
    hurdles += judge_.chances().OfCell(FeatureKind::kMonastery, needs_beside_[neighbour.side]);
  }
  ConsiderFollower(monastery, judge_.OfLine(monastery.feature, monastery.feature.Tiles(), hurdles), 0, {}, 0);
}

int CellTrial::ValueOfSymbols(const LaidTile& tile) const {
  const Cell cell = around_.site.cell;
  int value = wind_roses::IsInItsQuadrant(state_, tile.type, cell) ? kOne * wind_roses::kRosePoints : 0;
  if (!tile.type.marks.HasAny({Mark::kVolcano, Mark::kOutbreak})) return value;
  const int danger = judge_.terms()[tile.type.Has(Mark::kVolcano) ? Term::kDragonDanger : Term::kPlagueDanger];
  for (const Figure follower : state_.figures.on_board& kFollowers) {
    const int risk = Scale(danger, Nearness(state_.SiteUnder(follower).cell - cell));
    if (risk > 0) value += Scale(survey_.ChangeByLosing(follower), risk);
  }
  return value;
}

inline int CellTrial::Value(const LaidTile& tile) {
  gain_ = whatever_the_tile_;
  placeable_ = tile.type.marks.HasAny({Mark::kVolcano, Mark::kOutbreak}) ? FigureSet() : supply_;
  follower_returns_ = monk_returns_;
  best_figure_.fill(HasBonuses(state_) ? judge_.terms()[Term::kOtherAction] : 0);
  cities_.clear();
  finishes_.list.resize(monasteries_finished_);

  NarrowNeighbours(tile);
  ForEachJoinedLine(board_, around_, tile, [&](const Joined& line) { JoinLine(tile, line); });
  LocalSet fields = 0;
  for (const int index : Bits(tile.type.Fields())) fields |= !GrowField(tile, index) << index;
  ForEachJoined(board_, around_, tile, fields, [&](const Joined& field) { JoinField(tile, field); });
  if (tile.type.Has(Mark::kMonastery) && placeable_.Any()) FoundMonastery(tile);
  gain_ += best_figure_[follower_returns_];
  if (!HasBonuses(state_)) return gain_;

  if (!finishes_.list.empty()) gain_ += ValueOfBonuses(judge_, finishes_);
  if ((tile.bridge | tile.ramp) != 0) gain_ -= judge_.Fading(Term::kBridge);
  return tile.type.marks.Empty() ? gain_ : gain_ + ValueOfSymbols(tile);
}

CARCSIM_KERNEL Rated BestPlacement(Survey& survey, const Claims& claims, const Placements& placements) {
  const State& state = survey.judge().state();
  const Frontier& frontier = state.board.frontier();
  Rated best = {{}, INT_MIN};
  for (int word = 0; word < frontier.Words(); ++word) {
    for (const int bit : Bits(FittingSlots(placements, word))) {
      const SiteId site = frontier.site[64 * word + bit];
      CellTrial trial(survey, claims, site);
      ForEachWayToLay(state, placements, 64 * word + bit, [&](const LaidTile& tile, Rotation rotation) {
        if (const int value = trial.Value(tile); value > best.value)
          best = {AtSite(Verb::kPlace, site, rotation), value};
      });
    }
  }
  return best;
}

int ValueOfLaying(Survey& survey, const Claims& claims, Action option) {
  return CellTrial(survey, claims, option.site).Value(TileLaidBy(survey.judge().state(), option));
}

}  // namespace carcsim::heuristic
