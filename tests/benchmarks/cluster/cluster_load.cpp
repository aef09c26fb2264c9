// What a crowd of simulated workers costs a real coordinator, with TLS, tokens, its store and its audits.
#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <sstream>
#include <stdexcept>

#include "analysis/job.h"
#include "analysis/tally_shards.h"
#include "tests/benchmarks/cluster/crowd.h"
#include "tests/support/process.h"

namespace carcsim {
namespace {

double NumberAfter(const std::string& text, const std::string& label) {
  const size_t found = text.find(label);
  if (found == std::string::npos) throw std::runtime_error("no " + label + " in:\n" + text);
  return std::stod(text.substr(found + label.size()));
}

// Of a process or a thread, given its folder in /proc.
double CpuSeconds(const std::string& folder) {
  constexpr int kFieldsBeforeTimes = 13;
  std::istringstream fields(FileBytes(folder + "/stat"));
  std::string skipped;
  for (int field = 0; field < kFieldsBeforeTimes; ++field) fields >> skipped;
  double user = 0, system = 0;
  fields >> user >> system;
  return (user + system) / static_cast<double>(sysconf(_SC_CLK_TCK));
}

struct Reading {
  explicit Reading(Process& coordinator) {
    const std::string folder = fmt::format("/proc/{}", coordinator.id());
    const std::string line = coordinator.AwaitLine("metrics at ");
    metrics = Process({"--silent", "--noproxy", "*", line.substr(line.find("http"))}, {.program = "curl"}).Wait().out;
    cpu = CpuSeconds(folder);
    scheduler_cpu = CpuSeconds(fmt::format("{}/task/{}", folder, coordinator.id()));
    disk_bytes = NumberAfter(FileBytes(folder + "/io"), "\nwrite_bytes:");
    peak_kilobytes = NumberAfter(FileBytes(folder + "/status"), "VmHWM:");
  }
  double Metric(const std::string& name) const { return NumberAfter(metrics, "\ncarcsim_coordinator_" + name + " "); }

  std::string metrics;
  double cpu, scheduler_cpu, disk_bytes, peak_kilobytes;
  std::chrono::steady_clock::time_point time = std::chrono::steady_clock::now();
};

void PrintCosts(const Reading& before, const Reading& after, const Crowd::Traffic& traffic) {
  const auto rise = [&](const std::string& name) { return after.Metric(name) - before.Metric(name); };
  const auto row = [](const char* name, double value) { fmt::print("{:<44}{:>12.2f}\n", name, value); };
  const double seconds = std::chrono::duration<double>(after.time - before.time).count();
  const auto reports = static_cast<double>(traffic.reports);
  const double commits = rise("store_commit_seconds_count");
  row("workers", after.Metric("workers"));
  row("calls a second", static_cast<double>(traffic.calls) / seconds);
  row("reports a second", reports / seconds);
  row("cores used", (after.cpu - before.cpu) / seconds);
  row("reports a CPU-second", reports / (after.cpu - before.cpu));
  row("reports a CPU-second of the scheduler thread", reports / (after.scheduler_cpu - before.scheduler_cpu));
  row("kB received for a report", static_cast<double>(traffic.bytes_sent) / 1e3 / reports);
  row("kB sent for a report", static_cast<double>(traffic.bytes_received) / 1e3 / reports);
  row("commits a second", commits / seconds);
  row("ms for a commit", 1e3 * rise("store_commit_seconds_sum") / commits);
  row("kB to disk for a report", (after.disk_bytes - before.disk_bytes) / 1e3 / reports);
  row("peak MB of memory", after.peak_kilobytes / 1e3);
  row("audits passed", rise(R"(audits_total{outcome="passed"})"));
  row("reports ignored", rise(R"(chunks_total{state="ignored"})"));
  row("leases lost", rise(R"(leases_lost_total{cause="silent"})"));
}

void MeasureLoad(Crowd::Pace pace, int workers, std::chrono::duration<double> time, std::vector<std::string> flags) {
  const TempFolder folder;
  const std::string address = FreeLoopbackAddress();
  RunCarcsim({"credentials", folder.path()});
  flags.insert(flags.begin(), {"coordinator", "--listen", address, "--metrics", "127.0.0.1:0", "--tls-cert",
                               "coordinator.crt", "--tls-key", "coordinator.key", "--tokens", "tokens.txt"});
  Process coordinator(flags, {.folder = folder.path()});
  coordinator.AwaitLine("listening on");
  const Finished submitted =
      RunCarcsim({"run", "--games", "1e12", "--players", "4", "--expansions", "all", "--bots", "random", "--detach",
                  "--coordinator", address, "--tls-ca", "ca.crt", "--token-file", "client.token"},
                 {.folder = folder.path()});
  if (submitted.status != 0) throw std::runtime_error(submitted.err);

  const Match match{.rules = {.players = 4, .expansions = kAllExpansions}, .bots = {{.kind = BotKind::kRandom}}};
  Crowd crowd({.address = address, .token_file = folder.Path("worker.token"), .tls_ca = folder.Path("ca.crt")}, workers,
              JobOfMatch(match, kMaxGames), pace);
  // Until all have joined, and are past their first, small chunks.
  for (uint64_t reports = 0; reports < 4 * static_cast<uint64_t>(workers);) reports += crowd.RunFor(time / 10).reports;
  const Reading before(coordinator);
  const Crowd::Traffic traffic = crowd.RunFor(time);
  const Reading after(coordinator);
  if (after.Metric("games_total") == 0 || after.Metric("workers_shut_out") > 0) {
    throw std::runtime_error("the coordinator did not take the reports:\n" + coordinator.Err());
  }
  PrintCosts(before, after, traffic);
}

}  // namespace
}  // namespace carcsim

int main(int argc, char** argv) try {
  using Pace = carcsim::Crowd::Pace;
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() < 3 || (words[0] != "paced" && words[0] != "flat-out")) {
    throw std::runtime_error("usage: cluster_load paced|flat-out WORKERS SECONDS [COORDINATOR-FLAG...]");
  }
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  carcsim::MeasureLoad(words[0] == "paced" ? Pace::kReal : Pace::kFlatOut, std::stoi(words[1]),
                       std::chrono::duration<double>(std::stod(words[2])), {words.begin() + 3, words.end()});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
