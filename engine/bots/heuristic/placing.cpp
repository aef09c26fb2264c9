#include "engine/bots/heuristic/placing.h"

#include "engine/base/kernel.h"
#include "engine/bots/foresight/ways.h"
#include "engine/bots/heuristic/trial.h"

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

// The tile's edges narrow the cells beside it, for better or worse, for the features that it does not join.
inline void Trial::NarrowNeighbours() {
  const SiteView& view = *view_;
  const Chances& chances = judge_.chances();
  shared_ = {};
  int gain = 0, all_shared = 0;
  for (int index = 0; index < view.waiting_count; ++index) {
    const Side side = view.waiting_sides[index];
    const FeatureNote& note = survey_.Of(view.waiting[index]);
    const PortSet ports = view.around.PortsOf(view.waiting[index]);
    const Hurdles more =
        chances.OfCell(note.kind, needs_beside_[side]) - chances.OfCell(note.kind, view.needs_beside[side]);
    gain += note.appraisal.ChangeBy(more) & -int{ports == 0};
    shared_[side] |= ports;
    all_shared |= ports;
  }
  for (const Port port : Bits(SidesOf(view.disputed))) {
    gain += survey_.Threats(view.slots_beside[SideOf(port)], needs_beside_[SideOf(port)]);
  }
  all_shared_ = all_shared;
  gain_ += gain;
}

// JoinLine, for a segment that meets nothing.
inline void Trial::StartLine(int index) {
  const SegmentShape& shape = type_.segments[index];
  const FeatureFacts& line = shape.facts;
  const PortSet ports = tile_->face.ports_of[index];
  Forecast forecast = starts_[index];
  forecast.hurdles += HurdlesBeyond(line.kind, ports);
  const Appraisal appraisal = judge_.AppraiseOpenLine(line.kind, judge_.StanceOfNobody(), forecast, 0);
  gain_ += appraisal.worth;
  if (line.Is(FeatureKind::kCity)) cities_.push_back({0, shape.borders, judge_.Prospect(appraisal.chance)});
  ConsiderLine(line, {index, view_->Contests(line.kind, ports)}, forecast, 0, appraisal);
}

// JoinLine, for a segment that adds itself to one line and leaves it open. Says whether this was one.
inline bool Trial::ExtendLine(int index, PortSet meeting) {
  const FeatureId id = view_->around.At(std::countr_zero(meeting));
  const Feature& part = board_[id];
  const SegmentShape& shape = type_.segments[index];
  FeatureFacts line = part.MergedWith(shape.facts);
  line.open -= 2;
  const bool is_sole_meeting = view_->around.PortsOf(id) == meeting && std::has_single_bit(meeting);
  if (!is_sole_meeting | line.Complete() | (part.figures & kMayors).Any()) return false;

  const FeatureNote& note = survey_.Of(id);
  const PortSet ports = tile_->face.ports_of[index], leaving = ports & ~meeting;
  Hurdles hurdles = note.cells - judge_.chances().OfCell(line.kind, view_->needs) + HurdlesBeyond(line.kind, leaving);
  if ((all_shared_ & meeting) != 0) hurdles += HurdlesOfSharedCells(line.kind, meeting, leaving);
  hurdles += unknown_ends_[index] + judge_.chances().OfUnknownEnd() * (part.open - note.ends);
  const Forecast forecast = judge_.OfOpenLine(line, note.tiles + 1, hurdles);
  const Appraisal appraisal = judge_.AppraiseOpenLine(line.kind, note.stance, forecast, note.field_stake);
  gain_ += appraisal.worth - note.appraisal.worth;
  if (line.Is(FeatureKind::kCity)) {
    cities_.push_back({note.cities, shape.borders, judge_.Prospect(appraisal.chance)});
    joined_cities_ |= note.cities;
  }
  const Handle handle = {index, view_->Contests(line.kind, leaving, id)};
  if (note.stance.is_free) {
    ConsiderLine(line, handle, forecast, note.field_stake, appraisal);
    return true;
  }
  if (handle.contests != 0) gain_ += OfJoining(handle, {}, appraisal.points, 0);
  ConsiderBuilder(line, part.figures, appraisal.chance);
  return true;
}

inline bool Trial::MayWantPigOrBarn(const Feature& field, int points) const {
  const bool has_farmer = field.Followers().Of(judge_.me()).Any();
  const bool barn = view_->IsBesideSeveralTiles() & (placeable_ & kBarns).Any() & (field.figures & kBarns).Empty();
  return barn | (has_farmer & (placeable_ & kPigs).Any() & (points >= kFieldRate * judge_.Fading(Term::kPig)));
}

// JoinField, for a segment that starts afresh or adds itself to one field. Says whether this was one.
inline bool Trial::GrowField(int index) {
  const Surroundings& around = view_->around;
  const PortSet ports = tile_->face.ports_of[index], meeting = ports & around.site.ports;
  if (meeting == 0) {
    if (claimants_[Index(FeatureKind::kField)].follower == kNoFigure) return true;
    if (((idle_fields_ >> index) & 1) != 0 && view_->Contests(FeatureKind::kField, ports) == 0) return true;
  }
  const FeatureId id = around.At(std::countr_zero(meeting | 1U << (kPorts - 1)));
  const FeatureNote& note = survey_.Of(id);
  if (((around.PortsOf(id) & around.site.ports) != meeting) | ((note.cities & joined_cities_) != 0)) return false;

  const Feature& part = board_[id];
  int prospects = note.prospects;
  for (const NewCity& city : cities_) prospects += city.prospect & -((city.borders >> index) & 1);
  const int open = part.OpenHalfEdges() + PopCount(ports) - 2 * PopCount(meeting);
  const Forecast forecast = judge_.OfField(note.finished_points, open, prospects);
  if ((placeable_ & (kPigs | kBarns)).Any() && meeting != 0 && MayWantPigOrBarn(part, forecast.sure)) return false;
  const Handle handle = {index, view_->Contests(FeatureKind::kField, ports, id)};
  if (note.stance.is_free) {
    ConsiderField(handle, forecast, note.cities);
    return true;
  }
  gain_ += judge_.WorthOfField(note.stance, forecast) - note.appraisal.worth;
  if (handle.contests != 0) gain_ += OfJoining(handle, {}, forecast.sure, note.cities);
  return true;
}

inline int Trial::Value(const SiteView& view, const LaidTile& tile) {
  view_ = &view;
  tile_ = &tile;
  gain_ = view.whatever_the_tile;
  needs_beside_ = view.NeedsBeside(tile.pattern);
  follower_returns_ = false;
  best_figure_.fill(without_figure_);
  best_farmer_ = kForbidden;
  cities_.clear();
  joined_cities_ = 0;
  finishes_.tile = view.around.id;
  finishes_.list.clear();
  if (view.finished_monasteries != 0) FinishMonasteries();
  NarrowNeighbours();

  LocalSet lines = tile.lines, fields = type_.Fields();
  for (const int index : Bits(short_cuts_ ? type_.Lines() : 0)) {
    const PortSet ports = tile.face.ports_of[index], meeting = ports & view.around.site.ports;
    if ((ports & tile.ramp) != 0) continue;
    if (meeting == 0) StartLine(index);
    if (meeting == 0 || ExtendLine(index, meeting)) lines &= ~(1 << index);
  }
  if (lines != 0 || !short_cuts_) JoinLines(lines);
  for (const int index : Bits(short_cuts_ ? fields : 0)) fields &= ~(GrowField(index) << index);
  if (fields != 0) JoinFields(fields);
  if (type_.Has(Mark::kMonastery) && claimants_[Index(FeatureKind::kMonastery)].follower != kNoFigure) FoundMonastery();
  ConsiderFollower(best_farmer_, 0);
  gain_ += best_figure_[follower_returns_];
  if (!HasBonuses(state_)) return gain_;

  if (!finishes_.list.empty()) gain_ += ValueOfBonuses(judge_, finishes_);
  if ((tile.bridge | tile.ramp) != 0) gain_ -= judge_.Fading(Term::kBridge);
  return type_.marks.HasAny({Mark::kQuarterRose, Mark::kVolcano, Mark::kOutbreak}) ? gain_ + ValueOfSymbols() : gain_;
}

CARCSIM_KERNEL Rated BestPlacement(Survey& survey, const Claims& claims, const Placements& placements) {
  const State& state = survey.judge().state();
  const Frontier& frontier = state.board.frontier();
  survey.WriteBriefs();
  FixedList<SiteView, Frontier::kSlots> views;  // By slot.
  for (int word = 0; word < frontier.Words(); ++word) {
    for (const int bit : Bits(FittingSlots(placements, word))) {
      std::construct_at(&views[64 * word + bit], survey, frontier.site[64 * word + bit]);
    }
  }
  Trial trial(survey, claims, state.Tile(), Trial::ShortCuts::kYes);
  int64_t best = INT64_MIN;
  ForEachWayToLayByShores(state, placements, [&](Way way, const LaidTile& tile) {
    best = std::max(best, (int64_t{trial.Value(views[way.slot()], tile)} << 32) + (UINT32_MAX - way.number));
  });
  const Way way = {static_cast<uint16_t>(UINT32_MAX - static_cast<uint32_t>(best))};
  return {way.ActionOn(frontier), static_cast<int>(best >> 32)};
}

void RatePlacements(Survey& survey, const Claims& claims, const Placements& placements, std::vector<Rated>& rated) {
  const State& state = survey.judge().state();
  survey.WriteBriefs();
  Trial trial(survey, claims, state.Tile(), Trial::ShortCuts::kYes);
  for (int index = 0; index < placements.Count(); ++index) {
    const Action option = placements.Nth(state.board.frontier(), index);
    rated.push_back({option, trial.Value({survey, option.site}, TileLaidBy(state, option))});
  }
}

int ValueOfLaying(Survey& survey, const Claims& claims, Action option) {
  const LaidTile tile = TileLaidBy(survey.judge().state(), option);
  if (option.verb == Verb::kPlace) survey.WriteBriefs();  // An abbey has no empty cell beside it.
  return Trial(survey, claims, tile.type, Trial::ShortCuts::kNo).Value({survey, option.site}, tile);
}

}  // namespace carcsim::heuristic
