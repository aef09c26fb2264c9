// The figures of a result, from its JSON to a page.
#pragma once

#include <string>
#include <vector>

#include "carcsim/v1/job.pb.h"
#include "platform/json/json.h"
#include "report/html/page.h"
#include "report/html/plot.h"
#include "report/text/position_text.h"

namespace carcsim {

std::string TextAt(const Json& object, const std::string& key);
// The reverse of PutEstimate.
Estimate EstimateAt(const Json& object, const std::string& key);
// The job of one run or comparison, once its tally has been checked against its digest.
v1::Job CheckedJob(const Json& result);
v1::Job ComparedJob(const Json& comparison);  // It has a test, and so two bots or more.

// "50.3% ± 0.9" or "19.41 ± 0.02"; as Html, with the error in small print.
std::string FigureText(const Estimate& estimate, Unit unit = Unit::kNumber);
Html FigureHtml(const Estimate& estimate, Unit unit = Unit::kNumber);
Html SignedFigureHtml(const Estimate& estimate, Unit unit = Unit::kNumber);

// The `name` of each, numbered where two have the same.
std::vector<std::string> DistinctNames(const Json& sides);
// "2,000 games: 2 players, base game, classic rules, seed 1"
std::string SettingText(const Json& result, const v1::Job& job);

// With the notices and the provenance that any result of games has.
Page PageOfResult(std::string kind, const Json& result);

}  // namespace carcsim
