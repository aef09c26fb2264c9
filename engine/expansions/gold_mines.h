// GOLD-1 to GOLD-3.
#pragma once

#include "engine/game/fwd.h"

namespace carcsim::gold_mines {

inline constexpr int kIngots = 32;

struct Heap {
  SiteId site;
  uint8_t ingots;
};

struct Pieces {
  FixedList<Heap, kIngots> heaps;
  PerSeat<uint8_t> held;

  void AddIngot(SiteId site);
};

constexpr int Worth(int ingots) { return ingots * (ingots >= 10 ? 4 : (ingots + 2) / 3); }

void OfferIngot(State& state, Decision& decision);
void PlaceIngots(State& state, Action action);
// Whether completing that road, city, monastery or castle claims the gold on `site`.
bool Reaches(const State& state, FeatureId feature, const Site& site);
// GOLD-2, for those who claim each heap. Returns how many ingots are taken.
using Claims = std::array<SeatSet, kIngots>;
int Deal(const State& state, const Claims& claims, Pieces& gold);
void ShareOut(State& state);
void ScoreAtEnd(const State& state, FinalScores& scores);

}  // namespace carcsim::gold_mines
