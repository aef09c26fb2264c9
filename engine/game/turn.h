// Playing a game: Advance runs the rules up to the next decision, and Apply takes its answer.
#pragma once

#include <span>

#include "engine/game/decision.h"
#include "engine/game/state.h"

namespace carcsim {

// Throws InputError for a layout that cannot be laid. `rules` must outlive the state.
void SetUp(State& state, const Ruleset& rules, std::span<const StartTile> layout);

// Stops with Ask::kNothing at the game's end, or before a step in `pauses`. Calling it again gives the same decision.
void Advance(State& state, Decision& decision, StepSet pauses = {});

// `action` must be a legal answer to the decision that Advance gave.
void Apply(State& state, Action action);

// The step that runs next. Not for a game that is over.
inline Step NextStep(const State& state) { return *state.agenda.begin(); }

// For the steps themselves.
void BeginPart(State& state);

}  // namespace carcsim
