#include "studies/tournament.h"

#include <algorithm>
#include <numeric>

#include "cli/commands/commands.h"
#include "cli/flags/study_flags.h"
#include "platform/text/words.h"

namespace carcsim {
namespace {

class PlayTournament : public StudyCommand {
 public:
  void Declare(Flags& flags) override {
    flags.Arguments("BOT", "The bots that meet, two or more", arguments_);
    flags.List("--bots", "LIST", "The same, as a list", [this](const FlagValues& given) { listed_ = given.items; });
    study_.DeclareField(flags);
    flags.Real("--until-error", "X", "Plays until each win rate is known to within about this (0.03)",
               study_.until_error, {1e-4, 0.5});
    study_.Declare(flags, "Plays this many games, shared equally among the meetings");
    study_.place.DeclareShard(flags);
    study_.place.DeclareCheckpointFolder(flags);
  }

 private:
  v1::Study Request() override {
    const std::vector<ChosenBot> bots = Entrants();
    v1::Study request;
    v1::Tournament& tournament = *request.mutable_tournament();
    *tournament.mutable_size() = study_.Size();
    // With over two players the names of programs decide who follows whom, so those must not come from the list.
    std::vector<size_t> order(bots.size());
    std::iota(order.begin(), order.end(), 0);
    if (study_.job.Rules().players > 2) std::ranges::sort(order, {}, [&](size_t bot) { return bots[bot].program; });
    std::vector<v1::Bot> entrants(bots.size());
    for (const size_t bot : order) entrants[bot] = study_.job.Bot(bots[bot]);
    tournament.mutable_entrants()->Add(entrants.begin(), entrants.end());
    *tournament.mutable_table() = study_.Table(ParseBot("heuristic"));
    return request;
  }

  std::vector<ChosenBot> Entrants() const {
    std::vector<std::string> items = listed_;
    for (const std::string& argument : arguments_) {
      // A command's commas are its own.
      const bool is_command = Lowercase(argument).starts_with("exec:");
      std::ranges::copy(is_command ? std::vector{argument} : SplitList(argument), std::back_inserter(items));
    }
    std::vector<ChosenBot> bots = items.empty() ? std::vector<ChosenBot>() : ParseBotList(items);
    RequireEntrants(bots.size());
    return bots;
  }

  std::vector<std::string> arguments_, listed_;
};

}  // namespace

CommandInfo TournamentCommand() {
  return {"tournament", "Play a round robin, and rate the bots",
          "carcsim tournament heuristic greedy random --expansions base", MakeCommand<PlayTournament>};
}

}  // namespace carcsim
