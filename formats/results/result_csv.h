// Results as tables for a spreadsheet.
#pragma once

#include <string>

#include "platform/system/text_table.h"
#include "studies/results.h"

namespace carcsim {

// With a line of headings first.
std::string ResultCsv(const AnyResult& result);

// What the text of a result shows in the same way.
TextTable WeightsTable(const TuningResult& tuning);
std::string MoveText(const MoveLines& lines);

}  // namespace carcsim
