// Cutting a job into shards, and adding their results up.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "carcsim/v1/result.pb.h"

namespace carcsim {

struct Shard {
  uint32_t index = 0;
  uint32_t count = 1;
};

// The decks begin <= deck < end, counted from the job's first.
struct DeckRange {
  uint64_t begin = 0;
  uint64_t end = 0;

  uint64_t size() const { return end - begin; }
  bool empty() const { return begin == end; }
  bool operator==(const DeckRange&) const = default;
};

// No job has more, apart from rounding up to a whole deck. It is also the size of a study that has no limit.
inline constexpr uint64_t kMaxGames = 1'000'000'000'000;

int GamesPerDeck(const v1::Job& job);
uint64_t DeckCount(const v1::Job& job);  // Rounded up.

// Empty where there are more shards than decks. Throws InputError unless index < count and the job is of fixed size.
DeckRange DecksOfShard(const v1::Job& job, Shard shard);

struct NamedResult {
  std::string name;  // For messages: the file that it came from.
  v1::Result result;
};

struct MergedShards {
  v1::Result result;    // Partial if anything is missing.
  std::string missing;  // "shards 2, 5-7 of 8", or empty.
};

// Throws InputError for parts that overlap, or are of different jobs or engines.
MergedShards MergeShards(std::span<const NamedResult> parts);

}  // namespace carcsim
