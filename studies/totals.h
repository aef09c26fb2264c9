// Several jobs' results taken together.
#pragma once

#include <span>
#include <string>

#include "carcsim/v1/result.pb.h"

namespace carcsim {

struct StudyTotals {
  StudyTotals() = default;
  explicit StudyTotals(const v1::Result& only);
  explicit StudyTotals(std::span<const v1::Result> results, double seconds = 0);

  void Add(const v1::Result& result);
  // Nothing is missing or tainted. One shard is whole.
  bool IsWhole() const { return ending != v1::Result::ENDING_PARTIAL && !tainted; }

  uint64_t games = 0;
  std::string digest, engine_signature, warning;
  v1::Result::Ending ending = v1::Result::ENDING_COMPLETE;
  bool tainted = false;
  uint32_t shard_count = 0;
  double cpu_seconds = 0;
  double wall_seconds = 0;  // Jobs overlap, so Add leaves this to whoever ran them.
};

// A digest of two digests, in their order.
std::string ChainDigest(const std::string& earlier, const std::string& next);

}  // namespace carcsim
