#include "engine/game/figures.h"

namespace carcsim {
namespace {

void NoteTwins(State& state, Figure figure, SegmentId segment) {
  for (const Figure twin : state.board.FeatureOf(segment).figures & state.kinds.Like(figure)) {
    if (twin != figure && state.figures.At(twin) == segment) state.figures.twins |= FigureSet(figure) | FigureSet(twin);
  }
}

void Put(State& state, Figure figure, SegmentId segment) {
  assert(!state.figures.on_board.Has(figure) && segment != kNoSegment && Index(segment) < state.board.SegmentCount());
  const FigureSet one(figure), occupier = one - state.All(FigureKind::kShepherd);
  Feature& feature = state.board.FeatureOf(segment);
  Site& site = state.board.SiteOf(segment);
  feature.figures |= occupier;
  if (site.figure_count++ > 0) NoteTwins(state, figure, segment);
  if (site.flags.Has(SiteFlag::kHill)) state.figures.on_hills |= one;
  state.figures.on_board |= one;
  state.figures.by_feature[Index(feature.kind)] |= occupier;
  state.figures.segments[Index(figure)] = segment;
  if (feature.Is(FeatureKind::kTower)) tower::NoteTop(state, segment);
  russian_promos::NoteChange(state);
}

// Returns the builder or pig that it may have left alone.
FigureSet Lift(State& state, Figure figure) {
  assert(state.figures.on_board.Has(figure));
  const FigureSet one(figure);
  const SegmentId segment = state.figures.At(figure);
  Feature& feature = state.board.FeatureOf(segment);
  feature.figures -= one;
  --state.board.SiteOf(segment).figure_count;
  state.figures.on_board -= one;
  state.figures.twins -= one;
  state.figures.on_hills -= one;
  state.figures.by_feature[Index(feature.kind)] -= one;
  state.figures.segments[Index(figure)] = kNoSegment;
  if (feature.Is(FeatureKind::kTower)) tower::NoteTop(state, segment);
  if (state.princess_dragon.fairy_beside == figure) state.princess_dragon.fairy_beside = kNoFigure;
  return feature.figures & state.kinds.Helpers();
}

constexpr std::array<Event, kFigureKinds> kDeployedByKind = {
    Event::kSmallDeployed,   Event::kBigDeployed,   Event::kMayorDeployed,      Event::kWagonDeployed,
    Event::kPhantomDeployed, Event::kAbbotDeployed, Event::kRingmasterDeployed, Event::kBuilderDeployed,
    Event::kPigDeployed,     Event::kBarnDeployed,  Event::kShepherdDeployed};

Event DeployedOn(const FeatureFacts& feature) {
  using enum Event;
  static constexpr std::array<Event, kFeatureKinds> kByFeature = {
      kKnightDeployed,  kThiefDeployed, kFarmerDeployed, kMonkDeployed,       kPriorDeployed, kAcrobatDeployed,
      kFollowerTrapped, kTowerTopped,   kKnightDeployed, kCarcassonneEntered, kCrownDeployed};
  if (!feature.traits.HasAny({Trait::kGarden, Trait::kHut})) return kByFeature[Index(feature.kind)];
  return feature.Has(Trait::kGarden) ? kGardenTaken : kHutTaken;
}

}  // namespace

void Deploy(State& state, Figure figure, SegmentId segment) {
  assert(state.figures.supply.Has(figure));
  state.figures.supply -= FigureSet(figure);
  Put(state, figure, segment);
  state.Count(kDeployedByKind[Index(state.KindOf(figure))]);
  state.Count(DeployedOn(state.board.FeatureOf(segment)), kFollowers.Has(figure));
}

void ReturnLoneHelpers(State& state, FigureSet helpers) {
  for (const Figure helper : helpers& state.figures.on_board) {
    if (state.FeatureUnder(helper).Followers().Of(OwnerOf(helper)).Any()) continue;
    Lift(state, helper);
    state.figures.supply |= FigureSet(helper);
  }
}

void Move(State& state, Figure figure, SegmentId segment) {
  const FigureSet helpers = Lift(state, figure);
  Put(state, figure, segment);
  ReturnLoneHelpers(state, helpers);
}

void TakeAway(State& state, Figure figure) {
  state.figures.supply -= FigureSet(figure);
  if (!state.sheep.tokens.empty()) sheep::Disband(state, figure);
  if (state.figures.At(figure) != kNoSegment) ReturnLoneHelpers(state, Lift(state, figure));
}

void Return(State& state, Figure figure) {
  TakeAway(state, figure);
  state.figures.supply |= FigureSet(figure);
}

void ReturnAll(State& state, FigureSet figures) {
  for (const Figure figure : figures) Return(state, figure);
}

void Swap(State& state, Figure own, Figure other) {
  const SegmentId own_place = state.figures.At(own), other_place = state.figures.At(other);
  FigureSet helpers = Lift(state, other);
  if (own_place == kNoSegment) {
    state.figures.supply = (state.figures.supply - FigureSet(own)) | FigureSet(other);
  } else {
    helpers |= Lift(state, own);
    Put(state, other, own_place);
  }
  Put(state, own, other_place);
  ReturnLoneHelpers(state, helpers);
}

FigureSet FiguresOn(const State& state, SiteId site) {
  FigureSet found;
  if (state.board[site].figure_count == 0) return found;
  state.figures.on_board.ForEach([&](Figure figure) {
    if (state.board[state.figures.At(figure)].site == site) found |= FigureSet(figure);
  });
  return found;
}

FigureSet FollowersInBlock(const State& state, Cell centre) {
  FigureSet found;
  for (const Figure follower : state.figures.on_board& kFollowers) {
    if (InBlock(centre, state.SiteUnder(follower).cell)) found |= FigureSet(follower);
  }
  return found;
}

[[gnu::noinline]] FigureSet WithoutTwins(const State& state, FigureSet on_board) {
  FigureSet kept = on_board;
  for (const Figure figure : on_board& state.figures.twins) {
    const SegmentId segment = state.figures.At(figure);
    const FigureSet others = (kept & state.kinds.Like(figure)) - FigureSet(figure);
    for (const Figure twin : others) {
      if (state.figures.At(twin) == segment && twin != state.princess_dragon.fairy_beside) kept -= FigureSet(figure);
    }
    if (!kept.Has(figure)) continue;
    for (const Figure twin : others) {
      if (state.figures.At(twin) == segment) kept -= FigureSet(twin);
    }
  }
  return kept;
}

void OfferFigures(const State& state, Decision& decision, Verb verb, FigureSet on_board) {
  for (const Figure figure : Distinct(state, on_board)) decision.Add({verb, figure, state.figures.At(figure)});
}

FigureSet SwapPartners(const State& state, Seat seat, Figure other, bool from_supply) {
  const FigureSet allowed = FollowersAllowedAt(state, state.figures.At(other));
  FigureSet partners = from_supply ? state.SpareFollowers(seat) & allowed : FigureSet();
  for (const Figure own : Distinct(state, state.FollowersOnBoard(seat)) & allowed) {
    if (FollowersAllowedAt(state, state.figures.At(own)).Has(other)) partners |= FigureSet(own);
  }
  return partners;
}

}  // namespace carcsim
