// `carcsim coordinator`: the scheduler with its store, its gRPC service and its metrics.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <string>

#include "coordinator/scheduler/types.h"
#include "platform/net/address.h"

namespace carcsim {

struct CoordinatorOptions {
  std::string listen{kDefaultCoordinatorAddress};
  std::string state_folder = "carcsim-state";
  bool shared_disk = false;     // Several machines see the state folder.
  std::string metrics_address;  // If empty, 127.0.0.1:9464 as long as that is free.
  std::string tls_certificate, tls_key;
  std::string tokens_file;  // If empty, $CARCSIM_TOKENS holds what the file would, if it is set.
  bool insecure = false;
  // Stop once there has been a job, and for so long none has been running or watched.
  std::optional<Seconds> done_limit;
  SchedulerConfig scheduler;  // The signatures and the seed are filled in.
  std::function<void(const Address& address)> on_listening;
};

// Serves until `stop` is set or the limit is reached. Throws InputError, or std::runtime_error if the store fails.
void RunCoordinator(const CoordinatorOptions& options, const std::atomic<bool>& stop);

}  // namespace carcsim
