// The log of a coordinator or worker: one line an event on standard error, with the time and a level.
#pragma once

#include <string_view>

namespace carcsim {

void LogInfo(std::string_view event);
void LogWarning(std::string_view event);

}  // namespace carcsim
