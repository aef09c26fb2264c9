#include "studies/totals.h"

#include <algorithm>

#include "analysis/tally.h"

namespace carcsim {

StudyTotals::StudyTotals(const v1::Result& only) : StudyTotals({&only, 1}, only.wall_seconds()) {}

StudyTotals::StudyTotals(std::span<const v1::Result> results, double seconds) : wall_seconds(seconds) {
  for (const v1::Result& result : results) Add(result);
}

void StudyTotals::Add(const v1::Result& result) {
  games += result.tally().games();
  digest = ChainDigest(digest, result.digest());
  engine_signature = result.engine_signature();
  if (!result.warning().empty()) warning = result.warning();
  tainted |= result.tainted();
  const bool whole = result.ending() == v1::Result::ENDING_COMPLETE || result.ending() == v1::Result::ENDING_STOPPED;
  if (!whole && ending != v1::Result::ENDING_PARTIAL) ending = result.ending();
  shard_count = std::max(shard_count, result.shard_count());
  cpu_seconds += result.cpu_seconds();
}

std::string ChainDigest(const std::string& earlier, const std::string& next) {
  return earlier.empty() ? next : TextDigest(earlier + next);
}

}  // namespace carcsim
