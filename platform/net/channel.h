// A client's or a worker's line to the coordinator. This header brings in gRPC: include it from source files only.
#pragma once

#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>
#include <grpcpp/security/credentials.h>

#include <chrono>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <thread>

#include "carcsim/v1/coordinator.grpc.pb.h"
#include "platform/net/address.h"

namespace carcsim {

inline constexpr int kKeepaliveMilliseconds = 10'000;

// gRPC's own messages are long and repeat at each try; ours say the same once. $GRPC_VERBOSITY brings them back.
void QuietenGrpc();

// The request does not fit the state that the coordinator or the job is in.
class StateRefusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Channel {
 public:
  explicit Channel(const Connection& connection);  // Throws InputError. It connects at the first call.

  v1::Coordinator::Stub& stub() { return *stub_; }
  const std::string& address() const { return address_; }

  // Sets the deadline and the token.
  void Prepare(grpc::ClientContext& context, std::chrono::duration<double> timeout) const;
  // The pause after a failed call. gRPC reconnects only while someone waits on the channel, as this does. It may
  // replace the stub.
  void PauseBeforeRetry();

  // Returns if the failure may pass, so that the call is worth repeating. Otherwise throws: InputError where the user
  // gave something wrong, else std::runtime_error.
  void ThrowIfFinal(const grpc::Status& status) const;
  // "cannot reach the coordinator at 127.0.0.1:7070 (Connection refused)"
  std::string DescribeOutage(const grpc::Status& status) const;

 private:
  void Connect();

  std::string address_;
  std::string token_;
  bool uses_tls_;
  std::shared_ptr<grpc::ChannelCredentials> credentials_;
  std::chrono::steady_clock::time_point connected_at_;
  std::shared_ptr<grpc::Channel> channel_;
  std::unique_ptr<v1::Coordinator::Stub> stub_;
};

// Cancels a blocking call once `condition` holds, which a signal handler cannot do itself. It is asked on another
// thread, twenty times a second, until the returned thread goes out of scope.
[[nodiscard]] std::jthread CancelWhen(grpc::ClientContext& context, std::function<bool()> condition);

}  // namespace carcsim
