#pragma once

#include <algorithm>
#include <climits>

#include "engine/board/figure.h"

namespace carcsim {

// Points for each seat, added up in one vector register.
class SeatPoints {
 public:
  SeatPoints() = default;
  SeatPoints(SeatSet seats, int points) {
    constexpr Lanes kSeatBits = {1, 2, 4, 8, 16, 32};
    lanes_ = ((kSeatBits & static_cast<int16_t>(seats.bits())) != 0) & static_cast<int16_t>(points);
  }
  SeatPoints(Seat seat, int points) : SeatPoints(SeatSet{seat}, points) {}
  explicit SeatPoints(const PerSeat<int>& points) {
    for (Seat seat = 0; seat < kMaxPlayers; ++seat) lanes_[seat] = static_cast<int16_t>(points[seat]);
  }

  int operator[](Seat seat) const { return lanes_[seat]; }
  int Dot(SeatPoints other) const {
    int sum = 0;
    for (size_t lane = 0; lane < sizeof(Lanes) / sizeof(int16_t); ++lane) sum += lanes_[lane] * other.lanes_[lane];
    return sum;
  }
  void operator+=(SeatPoints other) { lanes_ += other.lanes_; }
  void operator-=(SeatPoints other) { lanes_ -= other.lanes_; }
  SeatPoints operator+(SeatPoints other) const { return other += *this, other; }
  SeatPoints operator-(SeatPoints other) const { return other.lanes_ = lanes_ - other.lanes_, other; }

 private:
  using Lanes = int16_t __attribute__((vector_size(16)));
  Lanes lanes_{};
};

}  // namespace carcsim
