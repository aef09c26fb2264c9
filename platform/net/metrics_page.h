// A set of Prometheus metrics, and the HTTP server that shows them at /metrics.
#pragma once

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

#include <memory>
#include <string>

#include "platform/net/address.h"
#include "platform/net/page_server.h"

namespace carcsim {

class MetricsPage {
 public:
  // It goes before each name.
  explicit MetricsPage(std::string prefix) : prefix_(std::move(prefix)) {}

  prometheus::Family<prometheus::Counter>& Counters(const std::string& name, const std::string& help);
  prometheus::Counter& Counter(const std::string& name, const std::string& help) {
    return Counters(name, help).Add({});
  }
  prometheus::Gauge& Gauge(const std::string& name, const std::string& help);
  // With buckets from a millisecond to a minute.
  prometheus::Histogram& Times(const std::string& name, const std::string& help);

  // Logs the page's address. Throws InputError if it cannot listen there.
  void Serve(const Address& address);

 private:
  std::string prefix_;
  std::shared_ptr<prometheus::Registry> registry_ = std::make_shared<prometheus::Registry>();
  std::unique_ptr<PageServer> server_;
};

}  // namespace carcsim
