// The coordinator's Prometheus metrics. Their names are public, and no label's value comes from a caller.
#pragma once

#include <cstdint>
#include <vector>

#include "coordinator/scheduler/scheduler.h"
#include "engine/base/enum_set.h"
#include "platform/net/metrics_page.h"

namespace carcsim {

class CoordinatorMetrics {
 public:
  CoordinatorMetrics();

  void Serve(const Address& address) { page_.Serve(address); }

  void Count(const Happenings& happenings);
  void Show(const Scheduler::Gauges& gauges);
  void CountCommit(Seconds took) { commit_time_.Observe(took.count()); }
  void CountRefusal(Refusal::Reason reason) { refusals_[Index(reason)]->Increment(); }
  void CountRpcError() { rpc_errors_.Increment(); }
  prometheus::Gauge& watchers() { return watchers_; }

 private:
  struct CounterOf {
    uint64_t Happenings::* field;
    prometheus::Counter* counter;
  };
  struct GaugeOf {
    uint64_t Scheduler::Gauges::* field;
    prometheus::Gauge* gauge;
  };

  MetricsPage page_{"carcsim_coordinator_"};
  prometheus::Histogram& chunk_time_ = page_.Times("chunk_seconds", "The time that a worker took over a chunk.");
  prometheus::Histogram& commit_time_ = page_.Times("store_commit_seconds", "The time that a write to disk took.");
  prometheus::Counter& rpc_errors_ = page_.Counter("rpc_errors_total", "Calls that ended in an error.");
  prometheus::Gauge& watchers_ = page_.Gauge("watchers", "Clients that are watching a job.");
  std::vector<CounterOf> counters_;
  std::vector<GaugeOf> gauges_;
  std::vector<prometheus::Counter*> refusals_;  // By reason.
};

}  // namespace carcsim
