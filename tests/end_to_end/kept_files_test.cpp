// No command destroys a file that it reads, nor finished work for the sake of unfinished work.
#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>
#include <map>

#include "tests/end_to_end/quick_job.h"

namespace carcsim {
namespace {

using testing::HasSubstr;

class KeptFiles : public testing::Test {
 protected:
  Finished Shell(const std::string& script) const { return RunShell(script, {.folder = folder_.path()}); }

  std::map<std::string, std::string> Files() const {
    std::map<std::string, std::string> files;
    for (const auto& file : std::filesystem::directory_iterator(folder_.path())) {
      if (file.is_regular_file()) files[file.path().filename()] = FileBytes(file);
    }
    return files;
  }

  // Ctrl-C, once the rows' draft shows that games have been played.
  Finished InterruptedRun() const {
    Process run(
        QuickJob({"--games", "1e11", "--threads", "1", "--out", "r.json", "--rows", "r.csv", "--html", "r.html"}),
        {.folder = folder_.path()});
    EXPECT_TRUE(Eventually([&] {
      std::error_code gone;
      return std::ranges::any_of(std::filesystem::directory_iterator(folder_.path()), [&](const auto& file) {
        return file.path().extension() == ".tmp" && file.file_size(gone) > 1 && !gone;
      });
    }));
    run.Signal(SIGINT);
    return run.Wait();
  }

  TempFolder folder_;
};

TEST_F(KeptFiles, NoOutputReplacesAnInputUnderAnyName) {
  folder_.Write("root", "base = 'heuristic'\n");
  folder_.Write("bot.toml", "base = 'root'\n");
  folder_.Write("job.toml", "games = 2\nexpansions = 'base'\nbots = 'bot.toml'\n");
  folder_.Write("token", "0123456789abcdef0123456789abcdef\n");
  folder_.Write("script.py", FileBytes(CARCSIM_SOURCE_DIR "/tests/end_to_end/studies/scripted_bot.py"));
  ASSERT_EQ(Shell("carcsim game job.toml > game.carc; carcsim run job.toml --out r.json; ln -s root link; ln root twin")
                .status,
            0);
  const auto before = Files();
  for (const std::string command : {
           "run job.toml --out job.toml",
           "run job.toml --html ./bot.toml",
           "run job.toml --rows root",
           "run job.toml --rows link",
           "run job.toml --out twin",
           "run - --out job.toml < job.toml",
           "run job.toml --checkpoint job.toml",
           "run --bots 'exec:python3 script.py idle' --out script.py",
           "run job.toml --coordinator 127.0.0.1:1 --wait 0 --token-file token --out token",
           "jobs result 1 --coordinator 127.0.0.1:1 --wait 0 --token-file token --html token",
           "compare bot.toml random --games 2 --rows root",
           "compare greedy random --players 3 --field bot.toml --games 3 --out bot.toml",
           "tournament bot.toml random --games 2 --html root",
           "sweep job.toml --vary farmers=on,off --out job.toml",
           "tune bot.toml --games 16 --bot-file bot.toml",
           "tune bot.toml --games 16 --bot-file root --dry-run",
           "tune --against bot.toml --games 16 --html root",
           "odds game.carc --turn 70 --simulate --games 2 --bots bot.toml --out root",
           "advise game.carc --turn 70 --bots bot.toml --html bot.toml",
           "merge r.json --html r.json",
           "compare greedy random --games 2 --rows new --html ./new",
       }) {
    const Finished run = Shell("carcsim " + command);
    EXPECT_EQ(run.status, 2) << command << run;
    EXPECT_THAT(run.err, HasSubstr("would overwrite")) << command;
    EXPECT_EQ(Files(), before) << command;
  }
}

TEST_F(KeptFiles, AnInterruptedRerunIsSavedBesideTheWholeOne) {
  ASSERT_EQ(Shell("carcsim run --expansions base --games 4 --out r.json --rows r.csv --html r.html").status, 0);
  for (const std::string ending : {".partial", ".partial-2"}) {
    const auto before = Files();
    const Finished run = InterruptedRun();
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(Files(), testing::IsSupersetOf(before));
    for (const std::string name : {"r.json", "r.csv", "r.html"}) EXPECT_THAT(run.err, HasSubstr(name + ending + "'"));
    const int64_t games = nlohmann::json::parse(folder_.Read("r.json" + ending)).at("games");
    EXPECT_EQ(std::ranges::count(folder_.Read("r.csv" + ending), '\n'), 1 + 2 * games);
  }
}

TEST_F(KeptFiles, APartialMergeReplacesOnlyASmallerPartOfItself) {
  for (const std::string command : {"run --bots random", "tournament random greedy"}) {
    const Finished run = Shell("rm -f *.json*; for i in 0 1 2; do carcsim " + command +
                               " --expansions base --games 6 --shard $i/3 --out $i.json; done\n"
                               "carcsim merge 0.json 1.json 2.json --out whole.json");
    ASSERT_EQ(run.status, 0) << run;
    const auto games_in = [&](const std::string& name) {
      return nlohmann::json::parse(folder_.Read(name)).at("games");
    };
    const Finished merge = Shell("carcsim merge 0.json --out whole.json");
    EXPECT_EQ(merge.status, 1);
    EXPECT_THAT(merge.err, HasSubstr("'whole.json.partial'"));
    EXPECT_EQ(games_in("whole.json"), 6);
    EXPECT_EQ(games_in("whole.json.partial"), 2);

    for (const std::string parts : {"0.json", "0.json 1.json", "2.json"})
      Shell("carcsim merge --out some.json " + parts);
    EXPECT_EQ(games_in("some.json"), 4);
    EXPECT_EQ(games_in("some.json.partial"), 2);
  }
}

}  // namespace
}  // namespace carcsim
