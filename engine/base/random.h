#pragma once

#include <cstdint>

namespace carcsim {

// SplitMix64's finaliser: every input bit affects every output bit.
constexpr uint64_t Scramble(uint64_t word) {
  word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
  word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
  return word ^ (word >> 31);
}

constexpr uint64_t MixInto(uint64_t hash, uint64_t word) { return Scramble(hash + 0x9e3779b97f4a7c15 * (word + 1)); }

// wyrand. The standard distributions differ between libraries, and results must not.
class Random {
 public:
  constexpr explicit Random(uint64_t seed = 0) : state_(seed) {}

  constexpr uint64_t Next() {
    state_ += 0xa0761d6478bd642f;
    const auto product = static_cast<unsigned __int128>(state_) * (state_ ^ 0xe7037ed1a0b428db);
    return static_cast<uint64_t>(product >> 64) ^ static_cast<uint64_t>(product);
  }
  // The bias is below bound / 2^64.
  constexpr int Below(int bound) {
    return static_cast<int>((static_cast<unsigned __int128>(Next()) * static_cast<uint32_t>(bound)) >> 64);
  }

 private:
  uint64_t state_;
};

}  // namespace carcsim
