// Elo ratings from a round robin.
#pragma once

#include <optional>
#include <span>
#include <vector>

namespace carcsim {

// Two bots' meeting, on decks of its own.
struct PairingScore {
  int first = 0, second = 0;
  double share = 0.5;   // The first bot's share of their wins.
  double variance = 0;  // Of one deck's share.
  double decks = 0;
};

// Relative to the strongest bot, whose rating is 0. A bound is absent where the games set none, as below a bot that
// never won.
struct Rating {
  double elo = 0;
  std::optional<double> low, high;
};

// The Bradley-Terry ratings under which each bot is expected to score what it did, every pairing weighing the same.
// `pairings` must connect all the bots. `confidence` is that of each interval.
std::vector<Rating> RateBots(int bots, std::span<const PairingScore> pairings, double confidence);

}  // namespace carcsim
