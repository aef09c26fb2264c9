// The figures and headings that many pages have.
#pragma once

#include <string>
#include <vector>

#include "report/html/page.h"
#include "report/html/plot.h"
#include "report/text/answer_parts.h"
#include "report/text/setting_text.h"
#include "studies/results.h"

namespace carcsim {

// "50.3% ± 0.9" or "19.41 ± 0.02"; as Html, with the error in small print.
std::string FigureText(const Estimate& estimate, Unit unit = Unit::kNumber);
Html FigureHtml(const Estimate& estimate, Unit unit = Unit::kNumber);
Html SignedFigureHtml(const Estimate& estimate, Unit unit = Unit::kNumber);

// Numbered where two are the same.
std::vector<std::string> DistinctNames(std::vector<std::string> names);
std::vector<std::string> DistinctNames(const std::vector<SideSummary>& sides);

// "2,000 games: 2 players, base game, classic rules, seed 1"
std::string SettingText(uint64_t games, const v1::Job& job);
// The same as a sentence, with the bot in a comparison's other seats.
std::string PairingText(uint64_t games, const v1::Job& job);

// With the notices and the provenance that any result of games has.
Page PageOfResult(std::string kind, const StudyTotals& totals);

}  // namespace carcsim
