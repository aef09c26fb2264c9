#pragma once

#include <span>
#include <vector>

#include "carcsim/v1/result.pb.h"
#include "cli/studies/study_result.h"

namespace carcsim {

inline constexpr int kMaxEntrants = 32;

struct Meeting {
  int first, second;
};

// Each bot against every later one: (0, 1), (0, 2), ... (1, 2), ...
std::vector<Meeting> RoundRobin(int bots);

// That of each interval, for the cross table and the ratings to hold all together.
double TournamentConfidence(int bots);

// From a result for each meeting, in that order, with its two bots either way round. Throws InputError if they are no
// round robin of the entrants.
PresentedStudy PresentTournament(std::span<const v1::Bot> entrants, std::span<const v1::Result> results,
                                 double wall_seconds, const StudyLimits& limits = {});

}  // namespace carcsim
