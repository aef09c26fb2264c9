#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>
#include <thread>

#include "tests/end_to_end/studies/study_support.h"

namespace carcsim {
namespace {

Words AllowMine(const std::string& manner) { return {"--allow-bot", "mine=" + ScriptedBot(manner)}; }

Words MineAgainstRandom(const std::string& manner) {
  return Words{"run", "--expansions", "base", "--games", "12", "--bots", "exec:mine,random"} + AllowMine(manner);
}

void ExpectFault(const Finished& run, int status, const Words& phrases) {
  EXPECT_EQ(run.status, status) << run;
  EXPECT_EQ(run.out, "");
  for (const std::string& phrase : phrases) EXPECT_THAT(run.err, testing::HasSubstr(phrase));
}

size_t Occurrences(const std::string& text, const std::string& part) {
  size_t count = 0;
  for (size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

// It has failed, and has still printed the first games of MineAgainstRandom.
void ExpectFirstGames(const Finished& run, int games, const Words& phrases) {
  ASSERT_EQ(run.status, 1) << run;
  for (const std::string& phrase : phrases) EXPECT_THAT(run.err, testing::HasSubstr(phrase));
  const nlohmann::json result = nlohmann::json::parse(run.out);
  EXPECT_EQ(result.at("partial"), true);
  EXPECT_EQ(result.at("digest"),
            JsonOf({"run", "--expansions", "base", "--games", std::to_string(games), "--bots", "heuristic,random"})
                .at("digest"));
}

TEST(Programs, DefaultPlaysAsHeuristicDoesWhateverIsAskedFirst) {
  const nlohmann::json built_in =
      JsonOf({"run", "--expansions", "base", "--games", "12", "--bots", "heuristic,random"});
  EXPECT_EQ(JsonOf(MineAgainstRandom("curious")).at("digest"), built_in.at("digest"));
}

TEST(Programs, PlayEveryExpansionAndTheirGamesCanBeShownAgain) {
  const Finished game =
      RunCarcsim({"game", "--players", "3", "--bots", "exec:" + ScriptedBot("seeded"), "--index", "2"});
  ASSERT_EQ(game.status, 0) << game;
  EXPECT_EQ(RunCarcsim({"replay", "-"}, {.input = game.out}).status, 0);
}

TEST(Programs, GiveOneResultOnAnyThreadsAndOnlyAWorkerThatHasThemIsUsed) {
  const Words command = MineAgainstRandom("seeded");
  const nlohmann::json digest = JsonOf(command + Words{"--threads", "1"}).at("digest");
  EXPECT_EQ(JsonOf(command + Words{"--threads", "3"}).at("digest"), digest);

  SmallCluster cluster;
  cluster.AddWorker();
  cluster.AddWorker(AllowMine("idle"), {.environment = {"BOT_VERSION=2"}});
  Process client(command + cluster.Flags() + Words{"--format", "json"});
  client.AwaitLine("waiting for a worker");
  cluster.AddWorker(AllowMine("seeded"));
  const nlohmann::json result = nlohmann::json::parse(client.Wait().out);
  EXPECT_EQ(result.at("digest"), digest);
  EXPECT_EQ(result.at("job").at("bots").at(0).at("program_version"), "1");
  EXPECT_THAT(result.dump(), testing::Not(testing::HasSubstr("python")));
}

TEST(Programs, AreRefusedIfTheyPlayAGameDifferentlyTheSecondTime) {
  for (const char* manner : {"unseeded", "remembering"}) {
    for (const char* threads : {"1", "12"}) {
      const Words alone =
          Words{"run", "--expansions", "base", "--games", "12", "--bots", "exec:mine"} + AllowMine(manner);
      for (const Words& job : {MineAgainstRandom(manner), alone}) {
        ExpectFault(RunCarcsim(job + Words{"--threads", threads}), 2, {"'exec:mine'", "differently the second time"});
      }
    }
  }
}

TEST(Programs, AFaultFailsTheJobWithItsGameAndLastWords) {
  const std::vector<std::pair<std::string, Words>> faults = {{"crash", {"status 1", "my last words", "out of ideas"}},
                                                             {"segfault", {"signal 11", "my last words"}},
                                                             {"lie", {"none of its", "place 99,99 0"}},
                                                             {"stutter", {"without being asked", "default"}},
                                                             {"flood", {"line without end"}}};
  for (const auto& [manner, phrases] : faults) {
    const Finished run = RunCarcsim(MineAgainstRandom(manner + " 7") + Words{"--threads", "1", "--format", "json"});
    ExpectFirstGames(run, 6, phrases + Words{"game 6: the bot 'exec:mine'"});
  }
}

TEST(Programs, AFaultInAStudyKeepsTheGamesBeforeIt) {
  const Finished run = RunCarcsim(Words{"tournament", "greedy", "random", "exec:mine", "--expansions", "base",
                                        "--games", "36", "--threads", "1", "--format", "json"} +
                                  AllowMine("crash 7"));
  ASSERT_EQ(run.status, 1) << run;
  EXPECT_THAT(run.err,
              testing::AllOf(testing::HasSubstr("out of ideas"), testing::Not(testing::HasSubstr("interrupted"))));
  EXPECT_EQ(nlohmann::json::parse(run.out).at("games"), 12 + 6);
}

TEST(Programs, TheTrialGamesAreTheJobsOwnAndFourArePlayedAgain) {
  const auto games = [](const char* threads) {
    return Occurrences(RunCarcsim(MineAgainstRandom("counted") + Words{"--threads", threads}).err, "a game");
  };
  EXPECT_EQ(games("1"), 12 + 4);
  // A thread that has only its own first game to play again plays it twice, to give it another history.
  EXPECT_THAT(games("3"), testing::AllOf(testing::Ge(12 + 4), testing::Le(12 + 4 + 2)));
}

// A deck of this bot would take longer than any test may.
TEST(Programs, ASignalDoesNotWaitForASlowGameAndKeepsTheFinishedDecks) {
  for (const int signal : {SIGINT, SIGTERM}) {
    Process run(MineAgainstRandom("slow 5") + Words{"--threads", "1", "--format", "json"});
    run.AwaitLine("thinking");
    run.Signal(signal);
    ExpectFirstGames(run.Wait(), 4, {"interrupted"});
  }
}

TEST(Programs, APauseIsNotHeldAgainstTheBot) {
  const TempFolder folder;
  folder.Write("gate", "");
  Process run(MineAgainstRandom("gated") + Words{"--threads", "1"},
              {.folder = folder.path(), .environment = {"CARCSIM_BOT_TIMEOUT=4"}});
  run.AwaitLine("at the gate");
  run.Signal(SIGSTOP);
  std::this_thread::sleep_for(std::chrono::milliseconds(4500));
  run.Signal(SIGCONT);
  std::this_thread::sleep_for(std::chrono::milliseconds(200));
  std::filesystem::remove(folder.Path("gate"));
  const Finished finished = run.Wait();
  EXPECT_EQ(finished.status, 0) << finished;
}

TEST(Programs, TheirCpuTimeCountsAlsoBehindAScriptAndOnAWorker) {
  const TempFolder folder;
  const Words allow = {"--allow-bot", "mine=sh " + folder.Write("start.sh", ScriptedBot("busy") + "; exit")};
  const Words job =
      Words{"run", "--expansions", "base", "--games", "2", "--bots", "exec:mine,random", "--format", "json"} + allow;
  const auto expect_counted = [](const Finished& run, const std::string& log) {
    const double burnt = 0.1 * static_cast<double>(Occurrences(log, "burnt"));
    EXPECT_GE(burnt, 0.4);
    EXPECT_GE(nlohmann::json::parse(run.out).at("timing").at("cpu_seconds"), burnt);
  };
  const Finished here = RunCarcsim(job);
  expect_counted(here, here.err);
  SmallCluster cluster;
  const Process& worker = cluster.AddWorker(allow);
  const Finished there = RunCarcsim(job + cluster.Flags());
  expect_counted(there, worker.Err());
}

TEST(Programs, OutnumberTheSoftLimitOnFilesAndGetItBackThemselves) {
  const TempFolder folder;
  folder.Write("bot.sh", R"(while read -r word _; do
    case $word in carcsim-bot) echo version 1 ;; game) echo limit $(ulimit -Sn) >&2 ;; choose) echo default ;; esac
  done)");
  const Finished run = RunShell(
      "ulimit -Sn 32; carcsim run --expansions base --players 4 --games 16 --threads 8 --bots 'exec:sh bot.sh'",
      {.folder = folder.path()});
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_EQ(Occurrences(run.err, "limit 32\n"), Occurrences(run.err, "limit "));
}

TEST(Programs, DoNotInheritAnIgnoredSigpipe) {
  const TempFolder folder;
  const std::string bot =
      folder.Write("bot.sh", R"(sh -c 'kill -PIPE $$'; echo "ended by $?" >&2; read -r _; echo version 1
  while read -r word _; do [ "$word" != choose ] || echo default; done)");
  SmallCluster cluster;
  const Process& worker = cluster.AddWorker({"--metrics", "127.0.0.1:0", "--allow-bot", "mine=sh " + bot});
  JsonOf(Words{"run", "--expansions", "base", "--games", "1", "--bots", "exec:mine", "--allow-bot", "mine=sh " + bot} +
         cluster.Flags());
  EXPECT_THAT(worker.Err(),
              testing::AllOf(testing::HasSubstr("ended by 141"), testing::Not(testing::HasSubstr("ended by 0"))));
}

TEST(Programs, OfALoneWorkerCannotBeCheckedAndTheResultSaysSo) {
  SmallCluster cluster;
  const Words command = MineAgainstRandom("default") + cluster.Flags();
  cluster.AddWorker(AllowMine("default"));
  EXPECT_THAT(JsonOf(command).at("warning").get<std::string>(), testing::HasSubstr("not checked"));
  cluster.AddWorker(AllowMine("default"));
  EXPECT_EQ(JsonOf(command).at("warning"), "");
}

TEST(Programs, OneThatHangsFailsTheJob) {
  const Finished run = RunCarcsim(MineAgainstRandom("hang"), {.environment = {"CARCSIM_BOT_TIMEOUT=4"}});
  ExpectFault(run, 1, {"game 0", "did not answer within 4 s", "my last words"});
}

TEST(Programs, AFaultOnAWorkerFailsTheJobAndNotTheWorker) {
  SmallCluster cluster;
  cluster.AddWorker(AllowMine("crash 7"));
  ExpectFirstGames(RunCarcsim(MineAgainstRandom("crash 7") + cluster.Flags() + Words{"--format", "json"}), 6,
                   {"failed: game 6", "out of ideas"});
  EXPECT_EQ(JsonOf(Words{"run", "--expansions", "base", "--games", "4"} + cluster.Flags()).at("games"), 4);
}

TEST(Programs, ASignalToAWorkerAndItsBotsIsNoFault) {
  SmallCluster cluster;
  Process& preempted = cluster.AddWorker(AllowMine("preempted 7"));
  Process client(MineAgainstRandom("default") + cluster.Flags());
  EXPECT_EQ(preempted.Wait().status, 0);
  cluster.AddWorker(AllowMine("default"));
  const Finished run = client.Wait();
  EXPECT_EQ(run.status, 0) << run;
}

TEST(Programs, ACommandComesOnlyFromTheCommandLineAndMeetsNoShell) {
  const TempFolder folder;
  const ProcessOptions there = {.folder = folder.path()};
  folder.Write("bot.toml", "base = \"exec:touch ran\"\n");
  folder.Write("job.toml", "bots = \"exec:true\"\n");
  ExpectFault(RunCarcsim({"run", "--bots", "bot.toml"}, there), 2, {"bot.toml:1", "--allow-bot"});
  ExpectFault(RunCarcsim({"run", "job.toml"}, there), 2, {"--allow-bot true=COMMAND"});
  ExpectFault(RunCarcsim({"run", "--bots", "exec:echo $HOME > ran"}, there), 2, {"last said '$HOME > ran'"});
  ExpectFault(RunCarcsim({"run", "--bots", "exec:./absent"}, there), 2, {"cannot be started"});
  ExpectFault(RunCarcsim({"run", "--bots", "exec:job.toml"}, there), 2, {"./job.toml"});
  EXPECT_FALSE(std::filesystem::exists(folder.Path("ran")));

  const SmallCluster cluster;
  ExpectFault(RunCarcsim(Words{"run", "--bots", "exec:" + ScriptedBot("idle")} + cluster.Flags()), 2, {"never sent"});
}

TEST(Programs, ItsStandardErrorIsPassedOnWithoutControlCharacters) {
  const Finished run = RunCarcsim(MineAgainstRandom("flashy"));
  EXPECT_EQ(run.status, 0) << run;
  EXPECT_THAT(run.err, testing::HasSubstr("?[2Jé\tdone\n"));
  EXPECT_EQ(Occurrences(run.err, "\x1b"), 0);
}

}  // namespace
}  // namespace carcsim
