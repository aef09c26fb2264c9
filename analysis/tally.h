// Tallies: integer sums over whole decks, which add exactly and in any order.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "carcsim/v1/result.pb.h"

namespace carcsim {

// A win is counted in sixtieths, which any number of tied players share exactly.
inline constexpr int kWholeWin = 60;

inline constexpr uint64_t kBatches = 64;

using Uint128 = unsigned __int128;

inline Uint128 Squares(const v1::Moments& moments) { return Uint128{moments.squares_high()} << 64 | moments.squares(); }

void AddSample(int64_t sample, v1::Moments& moments);  // One deck's total.

// Adds a tally of other decks of the same job. Either may be empty.
void Add(const v1::Tally& part, v1::Tally& total);
void Add(const v1::MoveSums& part, v1::MoveSums& total);

// Thirty-two hex digits, equal for equal tallies on any machine and in any release. It detects faults, not forgery.
std::string Digest(const v1::Tally& tally);
std::string TextDigest(std::string_view text);

// The decks of a two-player comparison on which A won 0, 1/2, 1, 3/2 and 2 of the two games.
std::array<uint64_t, 5> Pentanomial(const v1::Comparison& comparison);

}  // namespace carcsim
