// PORX-1 to PORX-4.
#pragma once

#include "engine/game/fwd.h"

namespace carcsim::la_porxada {

enum class Choice : uint8_t { kBonus, kSwap };

struct Pieces {
  bool bonus;
  SeatSet privileged;
  Figure offered = kNoFigure;    // P's, in a swap.
  Figure forfeited = kNoFigure;  // Out of the game.
};

// The other players' followers that P could swap with.
FigureSet Targets(const State& state);

void OfferChoice(State& state, Decision& decision);
void Choose(State& state, Action action);
void OfferTargets(State& state, Decision& decision);
void NameTarget(State& state, Action action);
void OfferOwn(State& state, Decision& decision);
void NameOwn(State& state, Action action);
void OfferAnswers(State& state, Decision& decision);
void Answer(State& state, Action action);

void GrantPrivilege(State& state);

}  // namespace carcsim::la_porxada
