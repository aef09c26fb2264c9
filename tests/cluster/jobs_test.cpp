// What users do with a cluster when nothing fails.
#include <csignal>

#include "tests/cluster/cluster.h"

namespace carcsim {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Jobs : public Cluster {
 protected:
  Finished Ask(const Words& words) { return Run(Words{"jobs"} + words + At()); }
};

TEST_F(Jobs, HaveOneDigestWhateverTheWorkersAndChunks) {
  const Words job = {"run", "--games", "120",    "--players", "4",   "--expansions",
                     "all", "--bots",  "random", "--format",  "json"};
  const Words study = {"compare", "greedy", "random", "--expansions", "base", "--max-games", "400", "--format", "json"};
  const std::string job_digest = DigestIn(Run(job).out);
  const std::string study_digest = DigestIn(Run(study).out);

  for (const std::string chunk_time : {"0.001", "10"}) {
    Process& coordinator = StartCoordinator({"--chunk-time", chunk_time, "--audit-share", "50%"});
    Start(Words{"worker", "--threads", chunk_time == "10" ? "3" : "1"} + At()).AwaitLine("joined");
    EXPECT_EQ(DigestIn(Run(job + At()).out), job_digest);
    EXPECT_EQ(DigestIn(Run(study + At()).out), study_digest);
    EXPECT_EQ(Metric(coordinator, R"(audits_total{outcome="failed"})"), 0);
    coordinator.Signal(SIGTERM);
    EXPECT_EQ(coordinator.Wait().status, 0);
  }
}

TEST_F(Jobs, AreListedCancelledExtendedAndDeleted) {
  StartCoordinator();
  const Finished detached = Run(Words{"run", "--expansions", "base", "--bots", "random", "--games", "100", "--detach",
                                      "--name", "=Ada's\njob", "--priority", "3"} +
                                At());
  EXPECT_EQ(detached.out, "1\n") << detached;
  EXPECT_THAT(Ask({"list"}).out, AllOf(HasSubstr("=Ada's job"), HasSubstr("running"), HasSubstr("CPU time")));
  EXPECT_THAT(Ask({"list", "--format", "csv"}).out, HasSubstr("1,'=Ada's job,local,3,running,0,100,"));
  EXPECT_THAT(Ask({"result", "1"}), Exits(1, "job 1 is running"));
  EXPECT_THAT(Ask({"delete", "1"}), Exits(1, "cancel it first"));
  EXPECT_THAT(Ask({"cancel", "1"}), Exits(0, "job 1 is cancelled"));
  EXPECT_THAT(Ask({"watch", "1"}), Exits(1, "job 1 was cancelled"));

  StartWorker();
  for (const uint64_t total : {100, 250}) {
    EXPECT_EQ(Ask({"extend", "1", "--games", std::to_string(total)}).status, 0);
    EXPECT_EQ(DigestIn(Ask({"watch", "1", "--format", "json"}).out), PlainDigest(SmallJob(total)));
  }
  EXPECT_GT(Status(1).cpu_seconds(), 0);
  EXPECT_THAT(Ask({"extend", "1", "--games", "10"}), Exits(2, "a total of 250 to"));
  EXPECT_THAT(Ask({"cancel", "1"}), Exits(1, "has already ended"));
  EXPECT_EQ(Ask({"result", "1", "--out", "result.json"}).status, 0);
  EXPECT_EQ(DigestIn(folder_.Read("result.json")), PlainDigest(SmallJob(250)));
  EXPECT_EQ(Ask({"delete", "1"}).status, 0);
  EXPECT_THAT(Ask({"result", "1"}), Exits(2, "there is no job 1"));
}

TEST_F(Jobs, AShortOnePassesAnEndlessOneWhoseClientIsFrozen) {
  Process& coordinator = StartCoordinator({"--chunk-time", "0.02"});
  Process& frozen = Start(RunSmallJob(kMaxGames) + At());
  ASSERT_TRUE(Eventually([&] { return Metric(coordinator, "watchers") == 1; }));
  frozen.Signal(SIGSTOP);
  Process& worker = StartWorker();
  EXPECT_EQ(DigestIn(Run(RunSmallJob(200) + At()).out), PlainDigest(SmallJob(200)));
  worker.Signal(SIGTERM);
  worker.Wait();

  frozen.Signal(SIGCONT);
  frozen.Signal(SIGINT);
  EXPECT_THAT(frozen.Wait(), Exits(1, "job 1 goes on at the coordinator"));
  EXPECT_EQ(Status(1).state(), v1::JobStatus::STATE_RUNNING);
}

TEST_F(Jobs, InABatchEverythingExitsByItself) {
  Process& coordinator = StartCoordinator({"--exit-when-done", "--linger", "0"});
  Process& client = Start(RunSmallJob(500) + At());
  ASSERT_TRUE(Eventually([&] { return Metric(coordinator, "watchers") == 1; }));
  Process& worker = StartWorker({"--exit-when-idle", "--linger", "0"});
  EXPECT_EQ(DigestIn(client.Wait().out), PlainDigest(SmallJob(500)));
  EXPECT_THAT(coordinator.Wait(), Exits(0, "all jobs have ended"));
  EXPECT_THAT(worker.Wait(), Exits(0, "for want of work, with nothing left to hand in"));
}

// Whatever changes in carcsim, this must pass with the folder as it is.
TEST_F(Jobs, OfTheFirstReleasesStateFolderStayReadable) {
  std::filesystem::copy(CARCSIM_SOURCE_DIR "/tests/cluster/state-1", folder_.Path("state"));
  StartCoordinator();
  EXPECT_THAT(Ask({"list", "--format", "csv"}).out,
              AllOf(HasSubstr("\n1,finished,ada,0,done,200,200,"), HasSubstr("\n2,comparison,bob,0,done,"),
                    HasSubstr("\n3,cancelled,ada,0,cancelled,"), HasSubstr("\n4,unfinished,bob,5,held,")));
  EXPECT_EQ(DigestIn(Ask({"result", "1", "--format", "json"}).out), "9e4957e3349fda12b1133d936f7d6640");
  EXPECT_EQ(DigestIn(Ask({"result", "2", "--format", "json"}).out), "96f5719eaa8f75a5ed83be9f256759a3");
  EXPECT_THAT(Ask({"result", "4"}), Exits(1, "job 4 is held: it was begun under signature"));
  EXPECT_THAT(Ask({"extend", "1", "--games", "300"}), Exits(1, "was begun under signature"));

  const uint64_t held_games = Status(4).games_played();
  StartWorker();
  EXPECT_EQ(Submit(SmallJob(50)), 5);
  EXPECT_EQ(AwaitEnd(5).result().digest(), PlainDigest(SmallJob(50)));
  EXPECT_EQ(Status(4).games_played(), held_games);
}

}  // namespace
}  // namespace carcsim
