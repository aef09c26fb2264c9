// `--rows`: a CSV row for each game and seat.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "carcsim/v1/job.pb.h"
#include "cli/output/output_file.h"
#include "engine/play/table.h"

namespace carcsim {

class GameRows {
 public:
  GameRows(const std::string& path, const v1::Job& job);  // Throws InputError if the file cannot be written.

  void Add(uint64_t game, const GameOutcome& outcome);
  void Finish(Completeness completeness);

  bool FillsStandardOutput() const { return file_.path() == "-"; }

 private:
  OutputFile file_;
  int players_;
  int games_per_deck_;
  std::vector<std::string> bot_cells_;
  std::vector<PointSource> sources_;
  std::string unwritten_;
};

}  // namespace carcsim
