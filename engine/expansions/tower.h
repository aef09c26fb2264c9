// TOWER-1 to TOWER-6: towers, prisoners and ransom.
#pragma once

#include "engine/game/fwd.h"

namespace carcsim::tower {

inline constexpr int kRansom = 3;
inline constexpr int kBases = 40;

struct Tower {
  SegmentId top;
  uint8_t height;
};

using TowerSet = uint64_t;  // By their index in Pieces::towers.

struct Pieces {
  PerSeat<FigureSet> prisoners;  // By captor.
  PerSeat<uint8_t> pieces;
  FixedList<Tower, kBases> towers;
  std::array<Cell, kBases> cells;  // Of those.
  TowerSet built;                  // Those that have a piece.
  TowerSet topped;                 // Those with a follower on top.
  uint8_t raised;                  // In this part.
};

int PiecesEach(const State& state);
void SetUp(State& state);
void NoteBase(State& state);
// After a follower has come onto it, or left it.
void NoteTop(State& state, SegmentId top);

// Where P may add a piece, and where a follower may be put on top.
TowerSet RaisableTowers(const State& state);
TowerSet FreeTops(const State& state);
void OfferPieces(const State& state, Decision& decision);
void OfferTops(const State& state, Decision& decision, FigureSet followers);
void AddPiece(State& state, int tower);

constexpr bool Reaches(Cell tower, int height, Cell cell) {
  return (cell.x == tower.x || cell.y == tower.y) && (cell - tower).Steps() <= height;
}
FigureSet InRange(const State& state, Cell tower, int height);
void OfferCaptures(State& state, Decision& decision);
void Capture(State& state, Action action);
void OfferExchanges(State& state, Decision& decision);
void Exchange(State& state, Action action);

void OfferRansoms(const State& state, Decision& decision);
void Ransom(State& state, Action action);

}  // namespace carcsim::tower
