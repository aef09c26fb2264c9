// Elo ratings from a round robin.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "carcsim/v1/result.pb.h"

namespace carcsim {

// Two bots' meeting.
struct PairingScore {
  int first = 0, second = 0;
  double share = 0.5;   // The first bot's share of their wins.
  double variance = 0;  // Of one deck's share.
  double decks = 0;
  // The luck of each group of decks, scaled so that it varies as much as the error of `share` does.
  std::vector<double> group_errors;
};

// From the tally of a comparison of `first` with `second`. Its stages are the groups.
PairingScore ScoreOfMeeting(int first, int second, const v1::Tally& tally);

enum class MeetingDecks : uint8_t {
  kSeparate,     // The meetings' errors are independent.
  kSame,         // The luck that they share is found by comparing them group by group.
  kOverlapping,  // As in a partial result. Their errors may all point one way.
};

// Relative to the strongest bot, whose rating is 0. A bound is absent where the games set none, as below a bot that
// never won.
struct Rating {
  double elo = 0;
  std::optional<double> low, high;
};

// The Bradley-Terry ratings under which each bot is expected to score what it did, every pairing weighing the same.
// `pairings` must connect all the bots. `confidence` is that of each interval.
std::vector<Rating> RateBots(int bots, std::span<const PairingScore> pairings, double confidence,
                             MeetingDecks decks = MeetingDecks::kSeparate);

}  // namespace carcsim
