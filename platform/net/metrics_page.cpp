#include "platform/net/metrics_page.h"

#include <fmt/format.h>
#include <prometheus/text_serializer.h>

#include <stdexcept>

#include "engine/text/input_error.h"
#include "platform/net/log.h"

namespace carcsim {

prometheus::Family<prometheus::Counter>& MetricsPage::Counters(const std::string& name, const std::string& help) {
  return prometheus::BuildCounter().Name(prefix_ + name).Help(help).Register(*registry_);
}

prometheus::Gauge& MetricsPage::Gauge(const std::string& name, const std::string& help) {
  return prometheus::BuildGauge().Name(prefix_ + name).Help(help).Register(*registry_).Add({});
}

prometheus::Histogram& MetricsPage::Times(const std::string& name, const std::string& help) {
  const prometheus::Histogram::BucketBoundaries buckets = {0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25,
                                                           0.5,   1,      2.5,   5,    10,    25,   60};
  return prometheus::BuildHistogram().Name(prefix_ + name).Help(help).Register(*registry_).Add({}, buckets);
}

void MetricsPage::Serve(const Address& address) {
  const auto text = [registry = registry_] { return prometheus::TextSerializer().Serialize(registry->Collect()); };
  try {
    server_ = std::make_unique<PageServer>(
        address, PageServer::Page{"/metrics", "text/plain; version=0.0.4; charset=utf-8", text});
  } catch (const std::runtime_error&) {
    throw InputError(fmt::format(
        "cannot serve metrics on '{}': the port is in use, or the address is not this machine's", address.Text()));
  }
  LogInfo(fmt::format("metrics at http://{}:{}/metrics", address.host, server_->port()));
}

}  // namespace carcsim
