#include "engine/expansions/princess_dragon.h"

#include "engine/game/deployment.h"
#include "engine/game/figures.h"
#include "engine/game/scoring.h"

namespace carcsim::princess_dragon {
namespace {

void MoveDragon(State& state, SiteId site) {
  state.board[state.princess_dragon.dragon].flags.Remove(SiteFlag::kDragon);
  state.board[site].flags.Add(SiteFlag::kDragon);
  state.princess_dragon.dragon = site;
}

}  // namespace

void Erupt(State& state) {
  state.Count(Event::kVolcano);
  MoveDragon(state, state.part.site);
  state.pile.Release(Stack::kDragon);
}

bool IsBarred(const State& state, SiteId site) {
  const auto flags = state.board[site].flags;
  return site == kNoSite || site == state.princess_dragon.fairy ||
         flags.HasAny({SiteFlag::kWheel, SiteFlag::kInnerCell}) ||
         (flags.Has(SiteFlag::kCarcassonne) && !state.Has(Variant::kDragonOnOuterCarcassonne));
}

FigureSet Prey(const State& state, SiteId site) {
  return FiguresOn(state, site) - kBarns - state.figures.On(FeatureKind::kCastle);
}

void OfferSteps(State& state, Decision& decision) {
  Pieces& pieces = state.princess_dragon;
  if (pieces.left_behind.size() < kWalkSteps) {
    for (const Side side : kSides) {
      const SiteId next = state.board[pieces.dragon].Neighbour(side);
      if (!IsBarred(state, next) && !pieces.left_behind.Contains(next)) decision.Add(AtSite(Verb::kDragon, next));
    }
  }
  if (!decision.Require((state.player + pieces.left_behind.size()) % state.players)) pieces.left_behind.clear();
}

void Walk(State& state, Action action) {
  state.princess_dragon.left_behind.push_back(state.princess_dragon.dragon);
  MoveDragon(state, action.site);
  const FigureSet prey = Prey(state, action.site);
  state.Count(Event::kDragonStep);
  state.Count(Event::kDragonAte, prey.Count());
  ReturnAll(state, prey);
  school::MeetDragon(state, action.site);
  state.Schedule(Step::kDragon);
}

void OfferFairyAndPrincess(const State& state, Decision& decision) {
  const Figures& figures = state.figures;
  const FigureSet hosts =
      state.FollowersOnBoard(state.player) - figures.On(FeatureKind::kDistrict) - figures.On(FeatureKind::kCrown);
  const Figure host = state.princess_dragon.fairy_beside;
  Distinct(state, hosts).ForEachOfOneSeat([&](Figure follower) {
    const bool is_twin = figures.twins.Has(host) && OwnerOf(host) == state.player && kSmalls.Has(follower) &&
                         figures.At(host) == figures.At(follower);
    decision.options.PushIf(follower != host && !is_twin, {Verb::kFairy, follower, figures.At(follower)});
  });
  const TileType& tile = state.Tile();
  for (int index = 0; index < tile.city_count; ++index) {
    if (!tile.segments[index].marks.Has(SegmentMark::kPrincess)) continue;
    OfferFigures(state, decision, Verb::kPrincess,
                 state.board.FeatureOf(state.TileSite().SegmentAt(index)).Followers());
  }
}

void OfferPortal(const State& state, Decision& decision, FigureSet followers) {
  if (followers.Empty()) return;
  const Board& board = state.board;
  FixedList<SegmentId, kMaxSegments> spots;
  board.ForEachSegmentOnBoard([&](SegmentId segment) {
    const Feature& feature = board.FeatureOf(segment);
    spots.PushIf((feature.kind <= FeatureKind::kMonastery) & !feature.Occupied() & !feature.Complete(), segment);
  });
  std::array<FixedList<Figure, kFigureKinds>, Index(FeatureKind::kMonastery) + 1> able;
  for (size_t kind = 0; kind < able.size(); ++kind) {
    if (state.Has(Variant::kNoFarmers) && kind == Index(FeatureKind::kField)) continue;
    for (const Figure follower : followers& FollowersAllowedOn(static_cast<FeatureKind>(kind)))
      able[kind].push_back(follower);
  }
  for (const SegmentId spot : spots) {
    if (board[spot].site == state.part.site || board.SiteOf(spot).Closed()) continue;
    for (const Figure follower : able[Index(board.FeatureOf(spot).kind)]) decision.Add({Verb::kPortal, follower, spot});
  }
}

void MoveFairy(State& state, Figure follower) {
  state.Count(Event::kFairyMoved);
  state.princess_dragon.fairy = state.board[state.figures.At(follower)].site;
  state.princess_dragon.fairy_beside = follower;
}

void SendKnightHome(State& state, Figure knight) {
  state.Count(Event::kPrincess);
  Return(state, knight);
}

void PayFairyPoint(State& state) {
  if (OwnerOf(state.princess_dragon.fairy_beside) != state.player) return;
  state.Count(Event::kFairyTurnPoint);
  Award(state, state.player, 1, PointSource::kFairy);
}

void PayFairyBonus(State& state) {
  const Figure host = state.princess_dragon.fairy_beside;
  if (!state.part.scored.Has(host)) return;
  state.Count(Event::kFairyBonus);
  Award(state, OwnerOf(host), kFairyBonus, PointSource::kFairy);
}

void ScoreAtEnd(const State& state, FinalScores& scores) {
  const Figure host = state.princess_dragon.fairy_beside;
  if (state.Has(Variant::kFairyFinal) && host != kNoFigure &&
      state.FeatureUnder(host).kind <= FeatureKind::kMonastery) {
    scores.Add(OwnerOf(host), kFairyBonus, PointSource::kFairy);
  }
}

}  // namespace carcsim::princess_dragon
