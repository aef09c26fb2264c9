// `--rows`: a CSV row for each game and seat.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "carcsim/v1/job.pb.h"
#include "engine/play/table.h"
#include "platform/system/output_file.h"

namespace carcsim {

class GameRows {
 public:
  GameRows(const std::string& path, const v1::Job& job);  // Throws InputError if the file cannot be written.

  // These throw std::system_error. The rows of the first games are then kept, as partial work, and no more are taken.
  void Add(uint64_t game, const GameOutcome& outcome);
  void Finish(Completeness completeness);

  bool FillsStandardOutput() const { return file_.path() == "-"; }

 private:
  struct Extent {
    uint64_t bytes = 0, games = 0;
  };

  void WriteBlock();
  void KeepWholeRows(bool disk_is_full);

  OutputFile file_;
  int players_;
  int games_per_deck_;
  std::vector<std::string> bot_cells_;
  std::vector<PointSource> sources_;
  std::string unwritten_;
  uint64_t games_ = 0;
  std::deque<Extent> written_ = {{}};  // Of the file, after each of the last blocks.
  bool failed_ = false;
};

}  // namespace carcsim
