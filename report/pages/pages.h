// A page for each kind of result. They throw InputError for a stored result whose record or moves are damaged.
#pragma once

#include <string>

#include "report/html/page.h"
#include "studies/results.h"

namespace carcsim {

// The whole document.
std::string ResultPage(const AnyResult& result);

Page PageOf(const RunResult& run);
Page PageOf(const ComparisonResult& comparison);
Page PageOf(const TournamentResult& tournament);
Page PageOf(const SweepResult& sweep);
Page PageOf(const TuningResult& tuning);
Page PageOf(const AdviceResult& advice);
Page PageOf(const ReviewResult& review);
Page PageOf(const PositionOdds& odds);
Page PageOf(const DrawOdds& odds);
Page PageOf(const ReplayResult& result);

// Parts of the first two that other pages have as well.
std::string RunAnswer(const RunResult& run);
Html WinRates(const std::vector<SideSummary>& sides, int players);
void AddScoreSections(Page& page, const RunResult& run);
void AddGameSections(Page& page, const RunResult& run);
void AddComparisonSections(Page& page, const ComparisonResult& comparison);
std::string VerdictSentence(const ComparisonResult& comparison);

}  // namespace carcsim
