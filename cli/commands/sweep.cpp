#include "studies/sweep.h"

#include "cli/commands/commands.h"
#include "cli/flags/study_flags.h"
#include "platform/text/words.h"
#include "studies/sweep_axis.h"

namespace carcsim {
namespace {

class PlaySweep : public StudyCommand {
 public:
  void Declare(Flags& flags) override {
    flags.JobFile();
    flags.Pairs("--vary", "KEY=VALUES",
                "A setting of the first bot, a rule option, players, expansions, without or rules, with a list or "
                "LOW..HIGH:STEP; repeatable",
                [this](const std::string& key, const std::string& values) { varied_.push_back({key, values}); });
    flags.Value("--measure", "NAME",
                "win-rate, score or margin of the first bot; starter-advantage or starter-lead (win-rate; "
                "starter-advantage if all play alike)",
                [this](const std::string& name) { measure_ = kSweepMeasureNames[Index(ParseSweepMeasure(name))]; });
    flags
        .Real("--until-error", "X",
              "Plays until the measure is known to within about this (0.02; for points, 1% of the score)",
              study_.until_error, {1e-4, 1e4})
        .InPlaceOf("--games");
    study_.job.DeclareBots(flags);
    study_.Declare(flags, "Plays this many games, shared among the rows");
    study_.place.DeclareShard(flags);
    study_.place.DeclareCheckpointFolder(flags);
  }

 private:
  v1::Study Request() override {
    v1::Study request;
    v1::Sweep& sweep = *request.mutable_sweep();
    *sweep.mutable_size() = study_.Size();
    const std::vector<ChosenBot> bots = study_.job.SeatedBots();
    for (const auto& [key, values] : varied_) *sweep.add_axes() = ParseAxis(key, values, bots[0].spec.kind);
    *sweep.mutable_table() = study_.job.Table(bots);
    *sweep.mutable_rules() = study_.job.Choice();
    sweep.set_measure(measure_);
    return request;
  }

  std::vector<KeyAndValue> varied_;
  std::string measure_;
};

}  // namespace

CommandInfo SweepCommand() {
  return {"sweep", "Vary a weight or a rule, and measure what it does",
          "carcsim sweep --vary expansions=base,tower --measure starter-advantage\n"
          "carcsim sweep --vary players=2..5 --expansions base --bots greedy,random --games 20k",
          MakeCommand<PlaySweep>};
}

}  // namespace carcsim
