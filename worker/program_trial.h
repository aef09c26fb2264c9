// Finds out whether a job's `exec` bots play a game the same way twice.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/job.h"
#include "carcsim/v1/job.pb.h"
#include "engine/text/input_error.h"
#include "worker/external/programs.h"

namespace carcsim {

class UnrepeatableBot : public InputError {
 public:
  using InputError::InputError;
};

// Four of the first games that this process plays with the same programs and rules are played again, by new processes
// that have another history. They are the job's own games, on whichever threads play them. One for each table.
class ProgramTrial {
 public:
  // The programs must be allowed.
  ProgramTrial(ReadyJob job, AllowedPrograms allowed, IsUnwanted unwanted);
  ProgramTrial(const ProgramTrial&) = delete;
  ProgramTrial& operator=(const ProgramTrial&) = delete;
  ~ProgramTrial();  // Other games take the place of those that were not played again.

  // Takes in each game that the table plays.
  void Note(uint64_t game, uint64_t move_hash);
  // Plays again those that were chosen. Throws UnrepeatableBot, and whatever a game throws.
  void Repeat();

  // Of the processes that played them again.
  double cpu_seconds() const { return cpu_seconds_; }

 private:
  struct ChosenGame {
    uint64_t game, move_hash;
    bool first;  // The table's programs had played no game before it.
  };

  ReadyJob job_;
  AllowedPrograms allowed_;
  IsUnwanted unwanted_;
  std::string key_, names_;
  bool has_played_ = false;
  std::vector<ChosenGame> chosen_;
  double cpu_seconds_ = 0;
};

}  // namespace carcsim
