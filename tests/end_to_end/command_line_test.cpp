#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/process.h"

namespace carcsim {
namespace {

using testing::HasSubstr;

class CommandLine : public testing::Test {
 protected:
  Finished Typed(const std::string& line) { return RunShell("carcsim " + line, {.folder = folder_.path()}); }

  void ExpectRefusal(const std::string& line, const std::string& cause) {
    const Finished finished = Typed(line);
    EXPECT_EQ(finished.status, 2) << line;
    EXPECT_THAT(finished.err, HasSubstr(cause)) << line;
  }

  TempFolder folder_;
};

TEST_F(CommandLine, ADryRunFindsWhatIsWrongWithTheJob) {
  ExpectRefusal("run --dry-run --players 3 --bots greedy,random", "2 bots are listed for 3 players");
  ExpectRefusal("game --dry-run --without base", "every game needs it");
  ExpectRefusal("compare --dry-run gredy random", "'gredy'");
  ExpectRefusal("tournament --dry-run greedy", "2 to 32 bots");
  ExpectRefusal("sweep --dry-run --vary players=2..7", "--vary players");
  ExpectRefusal("tune --dry-run greedy", "no weights");
  ExpectRefusal("odds --dry-run --simulate gone.carc", "gone.carc");
  ExpectRefusal("advise --dry-run gone.carc", "gone.carc");
}

TEST_F(CommandLine, ADryRunPlaysAndWritesNothing) {
  for (const std::string command :
       {"run", "compare greedy random", "tournament greedy random", "sweep --vary players=2,3", "tune"}) {
    const Finished finished = Typed(command + " --dry-run --games 1e11 --out result.json --checkpoint saved");
    EXPECT_EQ(finished.status, 0) << finished;
    EXPECT_EQ(finished.out, "");
  }
  EXPECT_TRUE(std::filesystem::is_empty(folder_.path()));
}

TEST_F(CommandLine, SaysHowLongToPlayWhateverTheJobFileSays) {
  const auto result = [&](const std::string& line) {
    return nlohmann::json::parse(Typed(line + " --expansions base --bots random --format json").out);
  };
  folder_.Write("fixed.toml", "games = 1e11");
  folder_.Write("open.toml", "until-error = 0.001\nmax-games = 1e11");
  EXPECT_EQ(result("run fixed.toml --until-error 5").at("ending"), "stopped");
  EXPECT_EQ(result("run open.toml --games 3").at("games"), 3);
  EXPECT_EQ(result("run open.toml --max-games 3").at("job").at("stopping").at("until_error").at("error"), 0.001);
  EXPECT_EQ(result("sweep fixed.toml --vary players=2,3 --max-games 20").at("job").at("max_games"), 20);
}

TEST_F(CommandLine, AnOptionIsTurnedOffInAnyWords) {
  folder_.Write("job.toml", "[options]\nfarmers = false\nfairy-final = true");
  EXPECT_THAT(Typed("game job.toml --expansions base --bots random --option King_Castles=OFF").out,
              testing::AllOf(HasSubstr("option farmers=off\n"), HasSubstr("option fairy-final=yes\n"),
                             HasSubstr("option king-castles=no\n")));
  EXPECT_EQ(Typed("sweep --dry-run --vary farmers=yes,no").status, 0);
  ExpectRefusal("run --option farmers=maybe", "'on' or 'off', not 'maybe'");
  ExpectRefusal("run --option count-barn=yes", "not 'yes'");
}

TEST_F(CommandLine, CommonSlipsAreNamed) {
  folder_.Write("mine.toml", "base = 'greedy'");
  folder_.Write("mine.py", "import sys");
  ExpectRefusal("run --games", "--games needs a value");
  ExpectRefusal("run --expansions river tower", "no job file 'tower'; a list has commas");
  ExpectRefusal("run mine.toml", "'base' belongs in a bot file");
  ExpectRefusal("compare mine.py greedy", "a program is exec:COMMAND");
  ExpectRefusal("jobs result night --wait 0 --coordinator " + FreeLoopbackAddress(), "'jobs list' shows, not 'night'");
  ExpectRefusal("odds --expansions base --out - | carcsim merge -", "\"draws\" is not one job's games");
}

TEST_F(CommandLine, TheHelpShowsWhichArgumentsAreNeeded) {
  EXPECT_THAT(Typed("compare --help").out, HasSubstr("carcsim compare [OPTIONS] A B\n"));
  EXPECT_THAT(Typed("run --help").out, HasSubstr("carcsim run [OPTIONS] [JOB.toml]\n"));
}

TEST_F(CommandLine, AFlagThatDoesNotDoWhatItSeemsToGetsANote) {
  EXPECT_THAT(Typed("odds --expansions base --format csv --out odds.csv").err, HasSubstr("--out saves JSON"));
  EXPECT_THAT(Typed("odds --expansions base --games 100").err, HasSubstr("no effect without --simulate"));
}

}  // namespace
}  // namespace carcsim
