// COUNT-1 to COUNT-5: the city of Carcassonne.
#pragma once

#include "engine/game/fwd.h"

namespace carcsim::count {

// A district is named by the kind of feature that it serves: castle, blacksmith, market, cathedral.
inline constexpr std::array<FeatureKind, 4> kDistricts = {FeatureKind::kCity, FeatureKind::kRoad, FeatureKind::kField,
                                                          FeatureKind::kMonastery};

struct Pieces {
  std::array<SegmentId, kDistricts.size()> districts;
  FeatureKind count = FeatureKind::kCity;
  SeatSet still_sending;  // At 8.1.
  int8_t last_sender;
};

void SetUp(State& state);
FeatureKind Serves(const State& state, SegmentId district);

void OfferSends(State& state, Decision& decision);
void Send(State& state, Action action);

void NoteScoring(State& state);
void OfferDistricts(State& state, Decision& decision);
void Enter(State& state, Action action);
void OfferCountMoves(State& state, Decision& decision);
void MoveCount(State& state, Action action);

void BeginFinalSends(State& state, Seat last_player);
void OfferFinalSends(State& state, Decision& decision);
void FinalSend(State& state, Action action);

}  // namespace carcsim::count
