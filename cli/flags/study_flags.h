// The flags that studies share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "carcsim/v1/study.pb.h"
#include "cli/flags/job_flags.h"
#include "cli/flags/place_flags.h"
#include "cli/flags/result_output.h"
#include "runner/run_study.h"

namespace carcsim {

struct StudyFlags {
  // The job's flags apart from its bots, `--max-games`, and those of the place and the output.
  void Declare(Flags& flags, const std::string& games_help);
  void DeclareField(Flags& flags,
                    const std::string& help = "The bot in the other seats, with over two players (heuristic)");

  // These throw InputError for flags that contradict each other.
  RunOptions Options() const;
  v1::StudySize Size() const;  // Of a study that either plays `--games` or stops by itself.
  // The rules and seed, with the field as its bot if there are other seats. `usual_field` may be absent.
  v1::Job Table(const std::optional<ChosenBot>& usual_field);

  JobFlags job;
  std::optional<uint64_t> max_games;
  std::optional<double> until_error;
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

// A command that only has to make its request.
class StudyCommand : public Command {
 public:
  void Check() override { CheckStudy(Request()); }

  ExitStatus Run() override {
    const v1::Study request = Request();  // First, since it adds the bots' programs to the options.
    return study_.output.RunAndDeliver(request, study_.Options(), study_.place.detach());
  }

 protected:
  virtual v1::Study Request() = 0;

  StudyFlags study_;
};

}  // namespace carcsim
