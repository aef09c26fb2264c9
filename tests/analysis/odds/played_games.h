// Positions out of games between random bots.
#pragma once

#include "engine/game/placement.h"
#include "engine/play/table.h"
#include "engine/records/recorded_position.h"

namespace carcsim {

inline SharedPosition PositionInRandomGame(const RulesConfig& rules, uint64_t game, int turn) {
  const std::string record = Table({.rules = rules, .bots = {{.kind = BotKind::kRandom}}}).Record(game);
  return PositionAfter(ReplayRecord(ReplayRecord(record, {.turn = turn}).record));
}

inline SharedPosition TypedPosition(const std::string& lines, const std::string& sets = "base") {
  return PositionAfter(ReplayRecord("carcsim-record 1\nplayers 2\nexpansions " + sets + "\nrules classic\n"), lines);
}

// With the first tile of the pile that can be placed.
inline SharedPosition WithSomeTile(const RecordedPosition& position) {
  const Pile& pile = position.state.pile;
  for (const Stack stack : pile.OpenStacks()) {
    for (const TileKind kind : pile.TilesOf(stack)) {
      Placements placements;
      FindPlacements(position.state, kind, placements);
      const TileType& tile = (*position.state.rules)[kind];
      if (placements.plain_count == 0 || tile.Has(Mark::kWheelNumber)) continue;
      return PositionAfter(position, "draw " + std::string(tile.id));
    }
  }
  return nullptr;
}

}  // namespace carcsim
