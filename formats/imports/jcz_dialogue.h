// How JCloisterZone puts our decisions to its players: the message for each action, and where it asks otherwise.
#pragma once

#include "engine/game/decision.h"
#include "engine/game/state.h"
#include "formats/imports/jcz_message.h"

namespace carcsim::jcz {

Pointer PointerTo(const Board& board, SegmentId segment);

// For a legal action of a player. An auction's lot is left at 0.
Message MessageOf(const State& state, Action action);
// Small followers are alike here, whatever their numbers, and so are a tile's rotations.
bool IsSameMove(const Message& a, const Message& b);

// Whether a step comes between a tile's placement and the COMMIT that lets it be scored.
constexpr bool ComesBeforeCommit(Step step) { return step >= Step::kGold && step <= Step::kCastles; }
// Whether a COMMIT of its own follows the move.
constexpr bool IsConfirmed(Verb verb) {
  return verb == Verb::kWagon || verb == Verb::kCropAdd || verb == Verb::kCropRemove;
}

// Whether JCloisterZone has this option too.
bool Offers(const State& state, Action option);
// Whether it has options that we do not, at a step that is about to run.
bool OffersMore(const State& state, Step step);
// What it does without a message, if it does not ask.
std::optional<Action> Unasked(const State& state, const Decision& decision);

}  // namespace carcsim::jcz
