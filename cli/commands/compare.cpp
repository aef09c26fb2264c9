#include "cli/commands/commands.h"
#include "cli/flags/study_flags.h"

namespace carcsim {
namespace {

class CompareBots : public StudyCommand {
 public:
  void Declare(Flags& flags) override {
    flags.Argument("A", "The bot that the verdict is about", a_).Required();
    flags.Argument("B", "The bot that it is measured against", b_).Required();
    study_.DeclareField(flags);
    test_.Declare(flags);
    study_.Declare(flags, "Plays exactly this many games, instead of stopping when the answer is known");
    study_.place.DeclareDetach(flags);
    study_.place.DeclareShard(flags);
    study_.place.DeclareCheckpoint(flags);
    study_.output.DeclareRows(flags);
  }

 private:
  v1::Study Request() override {
    const v1::StudySize size = study_.Size();
    const v1::Bot a = study_.job.Bot(ParseBot(a_)), b = study_.job.Bot(ParseBot(b_));
    v1::Job job = Pairing(study_.Table(ParseBot("heuristic")), a, b);
    job.set_games(size.has_games()       ? size.games()
                  : size.has_max_games() ? WholeDecksWithin(size.max_games(), job)
                                         : kMaxGames);
    *(size.has_games() ? job.mutable_final_test() : job.mutable_stopping()->mutable_sequential_test()) = test_.Test();
    return StudyOfJob(job);
  }

  std::string a_, b_;
  TestFlags test_;
};

}  // namespace

CommandInfo CompareCommand() {
  return {"compare", "Find out whether one bot is better than another",
          "carcsim compare heuristic greedy --expansions base\n"
          "carcsim compare greedy random --players 4 --field heuristic --by margin --max-games 20k",
          MakeCommand<CompareBots>};
}

}  // namespace carcsim
