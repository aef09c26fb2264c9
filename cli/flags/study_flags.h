// The flags that studies share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "carcsim/v1/job.pb.h"
#include "cli/flags/job_flags.h"
#include "cli/flags/place_flags.h"
#include "cli/flags/result_output.h"

namespace carcsim {

struct StudyFlags {
  // The job's flags apart from its bots, `--max-games`, and those of the place and the output.
  void Declare(Flags& flags, const std::string& games_help);
  void DeclareField(Flags& flags,
                    const std::string& help = "The bot in the other seats, with over two players (heuristic)");

  // Throws InputError for flags that contradict each other, or an output that cannot be written.
  RunOptions Prepare();
  // Throws InputError for a flag of a study that stops by itself, beside `--games`.
  void RefuseBesideGames(const std::string& flag, bool given) const;

  // A against B, with the field in the other seats. The caller sets the number of games.
  v1::Job Pairing(const ChosenBot& a, const ChosenBot& b);

  JobFlags job;
  std::optional<uint64_t> max_games;
  std::optional<ChosenBot> field;
  PlaceFlags place;
  ResultOutput output;
};

// `--by`, `--smallest-difference`, `--alpha` and `--beta`.
class TestFlags {
 public:
  void Declare(Flags& flags);
  v1::SequentialTest Test() const;

 private:
  v1::SequentialTest::Measure measure_ = v1::SequentialTest::MEASURE_WINS;
  std::optional<double> smallest_difference_, alpha_, beta_;
};

}  // namespace carcsim
