// Pages are drawn from the JSON that commands print, so a saved result gives the same page as `--html` did.
#pragma once

#include <string>
#include <string_view>

#include "cli/flags/command.h"

namespace carcsim {

std::string DrawReport(std::string_view json);

CommandInfo ReportCommand();

}  // namespace carcsim
