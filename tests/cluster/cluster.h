// A real coordinator with real workers and clients, each a process, on loopback.
#pragma once

#include <gmock/gmock.h>

#include <list>
#include <optional>
#include <string>
#include <vector>

#include "carcsim/v1/coordinator.pb.h"
#include "platform/net/channel.h"
#include "tests/support/process.h"
#include "tests/worker/small_jobs.h"

namespace carcsim {

using Words = std::vector<std::string>;
using Rpc = v1::Coordinator::Stub;

Words operator+(Words first, const Words& second);

// `run` for SmallJob(games).
Words RunSmallJob(uint64_t games);

// The digest in a result's JSON.
std::string DigestIn(const std::string& json);

MATCHER_P2(Exits, status, text, "exits with " + std::to_string(status) + ", saying " + text) {
  return arg.status == status && (arg.err + arg.out).find(text) != std::string::npos;
}

MATCHER_P2(IsRefused, code, text, "has code " + std::to_string(code) + " and says " + text) {
  *result_listener << "code " << arg.error_code() << ": " << arg.error_message();
  return arg.error_code() == code && arg.error_message().find(text) != std::string::npos;
}

class Cluster : public testing::Test {
 protected:
  // Each runs in the test's own folder.
  Process& Start(const Words& arguments, const Words& environment = {});
  Finished Run(const Words& arguments, const Words& environment = {}) { return Start(arguments, environment).Wait(); }

  // Always on the same address and state folder.
  Words CoordinatorCommand() const;
  Process& StartCoordinator(const Words& flags = {});
  Process& AwaitListening(Process& coordinator);
  Words At() const { return {"--coordinator", address_}; }
  Process& StartWorker(const Words& flags = {});
  Process& StartJoinedWorker(const Words& flags = {});

  // One call, which waits for the coordinator to be there.
  template <typename Request, typename Reply>
  grpc::Status Call(grpc::Status (Rpc::*method)(grpc::ClientContext*, const Request&, Reply*), const Request& request,
                    Reply& reply) {
    Channel channel(connection_);
    grpc::ClientContext context;
    channel.Prepare(context, kPatience);
    context.set_wait_for_ready(true);
    return (channel.stub().*method)(&context, request, &reply);
  }
  uint64_t Submit(const v1::Job& job);
  v1::JobStatus Status(uint64_t id);
  v1::JobStatus AwaitEnd(uint64_t id);
  // Until more games are counted than now. False if the job has ended by then.
  bool AwaitProgress(uint64_t id);

  static std::string MetricsOf(Process& server);
  // `sample` is a name with its labels, without "carcsim_coordinator_" or "carcsim_worker_".
  static double Metric(Process& server, const std::string& sample);

  TempFolder folder_;
  std::string address_ = FreeLoopbackAddress();
  Connection connection_{.address = address_};

 private:
  std::list<Process> processes_;
};

}  // namespace carcsim
