#include <gmock/gmock.h>

#include <filesystem>

#include "tests/studies/study_support.h"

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
    ExpectFault(RunCarcsim(MineAgainstRandom(manner)), 2, {"'exec:mine'", "differently the second time"});
  }
}

TEST(Programs, AFaultFailsTheJobWithItsGameAndLastWords) {
  const std::vector<std::pair<std::string, Words>> faults = {{"crash", {"status 1", "my last words", "out of ideas"}},
                                                             {"segfault", {"signal 11", "my last words"}},
                                                             {"lie", {"none of its", "place 99,99 0"}},
                                                             {"stutter", {"without being asked", "default"}},
                                                             {"flood", {"line without end"}}};
  for (const auto& [manner, phrases] : faults) {
    // Its seventh game comes after the check of its first four.
    const Finished run = RunCarcsim(MineAgainstRandom(manner + " 7") + Words{"--threads", "1"});
    ExpectFault(run, 1, phrases + Words{"game 6: the bot 'exec:mine'"});
  }
}

TEST(Programs, OneThatHangsFailsTheJob) {
  const Finished run = RunCarcsim(MineAgainstRandom("hang"), {.environment = {"CARCSIM_BOT_TIMEOUT=4"}});
  ExpectFault(run, 1, {"game 0", "did not answer within 4 s", "my last words"});
}

TEST(Programs, AFaultOnAWorkerFailsTheJobAndNotTheWorker) {
  SmallCluster cluster;
  cluster.AddWorker(AllowMine("crash 7"));
  ExpectFault(RunCarcsim(MineAgainstRandom("crash 7") + cluster.Flags()), 1, {"failed: game ", "out of ideas"});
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

}  // namespace
}  // namespace carcsim
