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

FigureSet FairyHosts(const State& state) {
  const Figures& figures = state.figures;
  const Figure host = state.princess_dragon.fairy_beside;
  FigureSet hosts =
      state.FollowersOnBoard(state.player) - figures.On(FeatureKind::kDistrict) - figures.On(FeatureKind::kCrown);
  if ((hosts & figures.twins).Any()) [[unlikely]] {
    hosts = Distinct(state, hosts);
    if (!figures.twins.Has(host) || OwnerOf(host) != state.player) return hosts - FigureSet(host);
    for (const Figure follower : hosts& kSmalls) {
      if (figures.At(follower) == figures.At(host)) hosts -= FigureSet(follower);
    }
  }
  return hosts - FigureSet(host);
}

void OfferFairy(const State& state, Decision& decision) {
  FairyHosts(state).ForEachOfOneSeat([&](Figure host) { decision.Add({Verb::kFairy, host, state.figures.At(host)}); });
}

void OfferPrincess(const State& state, Decision& decision) {
  const TileType& tile = state.Tile();
  for (int index = 0; index < tile.city_count; ++index) {
    if (!tile.segments[index].marks.Has(SegmentMark::kPrincess)) continue;
    OfferFigures(state, decision, Verb::kPrincess,
                 state.board.FeatureOf(state.TileSite().SegmentAt(index)).Followers());
  }
}

[[gnu::noinline]] void OfferPortal(const State& state, Decision& decision, FigureSet followers) {
  if (followers.Empty()) return;
  const Board& board = state.board;
  // By FeatureKind: the options for one segment, with its number left out.
  using Options = std::array<Action, kFollowerKinds>;
  std::array<Options, kFeatureKinds> options;
  std::array<int, kFeatureKinds> counts{};
  for (int kind = 0; kind <= Index(FeatureKind::kMonastery); ++kind) {
    if (state.Has(Variant::kNoFarmers) && kind == Index(FeatureKind::kField)) continue;
    for (const Figure follower : followers& FollowersAllowedOn(static_cast<FeatureKind>(kind))) {
      options[kind][counts[kind]++] = {Verb::kPortal, follower};
    }
  }
  Decision::Options::Appender list(decision.options);
  const SiteId tile = state.part.site;
  board.ForEachSegmentOnBoard([&](SegmentId segment) {
    const Feature& feature = board.FeatureOf(segment);
    const SiteId site = board[segment].site;
    const bool suits = !feature.Occupied() & !feature.Complete() & (site != tile) & !board[site].Closed();
#pragma GCC unroll 8
    for (Action& option : list.PushFirst(counts[Index(feature.kind)] * suits, options[Index(feature.kind)])) {
      option.segment = segment;
    }
  });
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
