// A page for each kind of result. For one that is damaged they throw InputError, or the JSON library's exceptions.
#pragma once

#include "carcsim/v1/job.pb.h"
#include "platform/json/json.h"
#include "report/html/page.h"

namespace carcsim {

Page RunPage(const Json& result);
Page ComparePage(const Json& result);
Page TournamentPage(const Json& result);
Page SweepPage(const Json& result);
Page TunePage(const Json& result);
Page ReplayPage(const Json& result);
Page OddsPage(const Json& result);
Page DrawsPage(const Json& result);
Page AdvicePage(const Json& result);
Page ReviewPage(const Json& result);

// Parts of the first two that other pages have as well.
std::string RunAnswer(const Json& run, const v1::Job& job);
Html WinRates(const Json& sides, int players);
void AddScoreSections(Page& page, const Json& run);
void AddGameSections(Page& page, const Json& run);
void AddComparisonSections(Page& page, const Json& comparison);
std::string VerdictSentence(const Json& comparison);

}  // namespace carcsim
