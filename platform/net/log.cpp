#include "platform/net/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <memory>

#include "platform/text/encoding.h"

namespace carcsim {
namespace {

spdlog::logger& Logger() {
  static spdlog::logger logger = [] {
    spdlog::logger made("carcsim", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made.set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %l %v", spdlog::pattern_time_type::utc);
    return made;
  }();
  return logger;
}

}  // namespace

void LogInfo(std::string_view event) { Logger().info(OneLine(event)); }
void LogWarning(std::string_view event) { Logger().warn(OneLine(event)); }

}  // namespace carcsim
