#include "engine/expansions/robbers.h"

#include "engine/game/decision.h"
#include "engine/game/scoring.h"

namespace carcsim::robbers {
namespace {

bool CanRob(const State& state, Seat robber, const PendingAward& award) {
  return award.from_space == state.robbers.spaces[robber] && award.seat != robber && award.points > 0 &&
         award.kind != AwardKind::kLoot;
}

}  // namespace

void OfferSpaces(State& state, Decision& decision) {
  state.GoRound(state.player, [&](Seat seat) {
    const bool on_track = state.robbers.on_track.Has(seat);
    if (on_track && seat != state.player) return false;
    uint64_t spaces = 0;
    for (const Seat other : state.AllSeats() - SeatSet{seat}) {
      spaces |= uint64_t{1} << SpaceOf(messages::MarkerValue(state, other, messages::Marker::kScore));
      if (state.Has(Part::kMessages)) spaces |= uint64_t{1} << SpaceOf(state.messages.messengers[other]);
    }
    if (on_track) spaces &= ~(uint64_t{1} << state.robbers.spaces[seat]);
    for (const int space : Bits(spaces)) decision.Add(Valued(Verb::kRobber, space));
    return decision.Allow(seat);
  });
}

void PlaceRobber(State& state, Action action) {
  ++state.asked;
  state.Schedule(Step::kRobbers);
  if (action.verb == Verb::kPass) return;
  state.Count(Event::kRobberPlaced);
  state.robbers.on_track.Add(state.decider);
  state.robbers.spaces[state.decider] = action.value;
}

bool MustSteal(State& state) {
  for (const Seat seat : state.robbers.on_track) {
    for (const PendingAward& award : state.round.awards) {
      if (CanRob(state, seat, award)) state.robbers.robbing.Add(seat);
    }
  }
  return !state.robbers.robbing.Empty();
}

void OfferRobberies(State& state, Decision& decision) {
  Pieces& robbers = state.robbers;
  auto& awards = state.round.awards;
  if (robbers.robbing.Empty()) {
    awards.clear();
    state.round.paid = 0;
    for (const Seat seat : state.AllSeats())
      Award(state, seat, robbers.loot[seat], PointSource::kRobbers, AwardKind::kLoot);
    robbers.loot = {};
    return;
  }
  Seat seat = state.player;
  while (!robbers.robbing.Has(seat)) seat = state.SeatAfter(seat);
  for (int index = 0; index < awards.size(); ++index) {
    const auto alike = [&](Action offered) {
      return awards[offered.value].seat == awards[index].seat && awards[offered.value].points == awards[index].points;
    };
    if (CanRob(state, seat, awards[index]) && std::ranges::none_of(decision.options, alike)) {
      decision.Add(Valued(Verb::kRob, index));
    }
  }
  decision.Require(seat);
}

void Rob(State& state, Action action) {
  state.Count(Event::kRobbery);
  state.robbers.robbing.Remove(state.decider);
  state.robbers.on_track.Remove(state.decider);
  state.robbers.loot[state.decider] = LootOf(state.round.awards[action.value].points);
  state.Schedule(Step::kRob);
}

void Travel(State& state, int from_space, int to_space) {
  for (const Seat seat : state.robbers.on_track) {
    if (state.robbers.spaces[seat] != from_space) continue;
    state.Count(Event::kRobberTravelled);
    state.robbers.spaces[seat] = to_space;
  }
}

void Retire(State& state) {
  constexpr int kUnusedRobberPoints = 3;
  FinalScores scores(state.scores, &state.statistics);
  for (const Seat seat : state.robbers.on_track) scores.Add(seat, kUnusedRobberPoints, PointSource::kRobbers);
  state.robbers.on_track = {};
}

}  // namespace carcsim::robbers
