// No name can steer the terminal, by any way out of the program.
#include <gmock/gmock.h>

#include "tests/end_to_end/quick_job.h"

namespace carcsim {
namespace {

using testing::HasSubstr;
using testing::Not;

// ESC, a carriage return, DEL, U+009B, U+202E and U+2067.
std::vector<std::string> Controls() {
  return {"\x1B", "\r", "\x7F", "\xC2\x9B", {'\xE2', '\x80', '\xAE'}, {'\xE2', '\x81', '\xA7'}};
}

class HostileNames : public testing::Test {
 protected:
  HostileNames() {
    for (const std::string& control : Controls()) name_ += control + "x";
    folder_.Write(name_ + ".toml", "base = 'random'\n");
  }

  Finished Shell(const std::string& script) const {
    return RunShell(script, {.folder = folder_.path(), .environment = {"NAME=" + name_}});
  }

  static void ExpectHarmless(const std::string& text) {
    EXPECT_THAT(text, HasSubstr("evil"));
    for (const std::string& control : Controls()) EXPECT_THAT(text, Not(HasSubstr(control)));
  }

  TempFolder folder_;
  std::string name_ = "evil";
};

TEST_F(HostileNames, OfBotsAndFilesReachNoOutput) {
  ASSERT_EQ(Shell("carcsim game --expansions base --bots $NAME.toml > $NAME.carc").status, 0);
  std::vector<std::string> commands = {"run --games 2 --bots $NAME.toml --rows -",
                                       "run --games 2 --bots $NAME.toml --html -",
                                       "run $NAME.absent",
                                       "run --out $NAME/r.json",
                                       "run --bots exec:$NAME",
                                       "run --$NAME",
                                       "sweep --vary farmers=on,off --games 2 --bots $NAME.toml",
                                       "advise $NAME.carc --turn 60 --games 2 --moves 2 --bots $NAME.toml"};
  for (const std::string command : {"run --games 2 --bots $NAME.toml,random", "compare $NAME.toml random --games 2",
                                    "tournament $NAME.toml random --games 2", "replay $NAME.carc"}) {
    for (const char* format : {"text", "csv", "json"}) commands.push_back(command + " --format " + format);
  }
  for (const std::string& command : commands) {
    SCOPED_TRACE(command);
    const Finished run = Shell("carcsim " + command);
    ExpectHarmless(run.out + run.err);
  }
  EXPECT_EQ(QuickResult({"--games", "2", "--bots", folder_.Path(name_ + ".toml")}).at("bots").at(1).at("name"), name_);
}

TEST_F(HostileNames, OfJobsAndWorkersReachNoListOrLog) {
  const std::string address = FreeLoopbackAddress();
  Process coordinator(
      {"coordinator", "--listen", address, "--state-dir", folder_.Path(name_), "--metrics", "127.0.0.1:0"});
  coordinator.AwaitLine("listening");
  Process worker({"worker", "--coordinator", address, "--threads", "1", "--name", name_});
  ASSERT_EQ(RunCarcsim(QuickJob({"--games", "2", "--coordinator", address, "--name", name_})).status, 0);
  for (const char* format : {"text", "csv", "json"}) {
    ExpectHarmless(RunCarcsim({"jobs", "list", "--coordinator", address, "--format", format}).out);
  }
  ExpectHarmless(coordinator.Err() + worker.Err());
}

}  // namespace
}  // namespace carcsim
