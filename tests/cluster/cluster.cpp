#include "tests/cluster/cluster.h"

#include <stdexcept>

namespace carcsim {
namespace {

std::string TextBetween(const std::string& text, const std::string& before, char end) {
  const size_t found = text.find(before);
  if (found == std::string::npos) throw std::runtime_error("no " + before + " in:\n" + text);
  const size_t begin = found + before.size();
  return text.substr(begin, text.find(end, begin) - begin);
}

void RequireOk(const grpc::Status& status) {
  if (!status.ok()) throw std::runtime_error(status.error_message());
}

}  // namespace

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Words RunSmallJob(uint64_t games) {
  return {"run", "--expansions", "base", "--bots", "random", "--games", std::to_string(games), "--format", "json"};
}

std::string DigestIn(const std::string& json) { return TextBetween(json, R"("digest": ")", '"'); }

Process& Cluster::Start(const Words& arguments, const Words& environment) {
  return processes_.emplace_back(arguments, ProcessOptions{.folder = folder_.path(), .environment = environment});
}

Words Cluster::CoordinatorCommand() const {
  return {"coordinator", "--listen", address_, "--state-dir", "state", "--metrics", "127.0.0.1:0"};
}

Process& Cluster::StartCoordinator(const Words& flags) { return AwaitListening(Start(CoordinatorCommand() + flags)); }

Process& Cluster::AwaitListening(Process& coordinator) {
  coordinator.AwaitLine("listening on " + address_);
  return coordinator;
}

Process& Cluster::StartWorker(const Words& flags) { return Start(Words{"worker", "--threads", "1"} + At() + flags); }

Process& Cluster::StartJoinedWorker(const Words& flags) {
  Process& worker = StartWorker(flags);
  worker.AwaitLine("joined the coordinator");
  return worker;
}

uint64_t Cluster::Submit(const v1::Job& job) {
  v1::SubmitJobRequest request;
  *request.mutable_job() = job;
  v1::JobStatus status;
  RequireOk(Call(&Rpc::SubmitJob, request, status));
  return status.id();
}

v1::JobStatus Cluster::Status(uint64_t id) {
  v1::JobRequest request;
  request.set_id(id);
  v1::JobStatus status;
  RequireOk(Call(&Rpc::GetJob, request, status));
  return status;
}

v1::JobStatus Cluster::AwaitEnd(uint64_t id) {
  EXPECT_TRUE(Eventually([&] { return Status(id).state() != v1::JobStatus::STATE_RUNNING; }));
  return Status(id);
}

bool Cluster::AwaitProgress(uint64_t id) {
  v1::JobStatus status = Status(id);
  const uint64_t before = status.games_played();
  EXPECT_TRUE(Eventually([&] {
    status = Status(id);
    return status.games_played() > before || status.state() != v1::JobStatus::STATE_RUNNING;
  }));
  return status.state() == v1::JobStatus::STATE_RUNNING;
}

std::string Cluster::MetricsOf(Process& server) {
  const std::string url = TextBetween(server.AwaitLine("metrics at "), "metrics at ", '\n');
  return Process({"--silent", "--fail", "--noproxy", "*", url}, {.program = "curl"}).Wait().out;
}

double Cluster::Metric(Process& server, const std::string& sample) {
  const std::string page = MetricsOf(server);
  const std::string prefix = page.find("carcsim_coordinator_") != std::string::npos ? "coordinator_" : "worker_";
  return std::stod(TextBetween(page, "\ncarcsim_" + prefix + sample + " ", '\n'));
}

}  // namespace carcsim
