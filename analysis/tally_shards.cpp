#include "analysis/tally_shards.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <google/protobuf/util/message_differencer.h>

#include <algorithm>

#include "analysis/tally.h"
#include "engine/text/input_error.h"
#include "engine/text/names.h"

namespace carcsim {
namespace {

constexpr uint32_t kMaxShards = 1'000'000;

struct OwnedRange {
  DeckRange decks;
  const NamedResult* owner;
};

void RequireSameJob(const NamedResult& first, const NamedResult& other) {
  std::string differences;
  google::protobuf::util::MessageDifferencer differencer;
  differencer.ReportDifferencesToString(&differences);
  if (!differencer.Compare(first.result.job(), other.result.job())) {
    throw InputError(fmt::format("{} and {} are of different jobs: {}", Quote(first.name), Quote(other.name),
                                 Quote(differences.substr(0, differences.find('\n')))));
  }
  if (first.result.engine_signature() != other.result.engine_signature()) {
    throw InputError(fmt::format("{} and {} were played by different engines, with signatures {} and {}",
                                 Quote(first.name), Quote(other.name), Quote(first.result.engine_signature()),
                                 Quote(other.result.engine_signature())));
  }
}

void AppendRangesOf(const NamedResult& part, std::vector<OwnedRange>& ranges) {
  uint64_t decks = 0;
  for (const v1::DeckRange& range : part.result.deck_ranges()) {
    if (range.begin() >= range.end() || range.end() > DeckCount(part.result.job())) {
      throw InputError(fmt::format("{} lists decks that its job does not have", Quote(part.name)));
    }
    decks += range.end() - range.begin();
    ranges.push_back({{range.begin(), range.end()}, &part});
  }
  if (decks != part.result.tally().decks()) {
    throw InputError(
        fmt::format("{} lists {} decks, but has a tally of {}", Quote(part.name), decks, part.result.tally().decks()));
  }
}

// Ascending, with touching ranges joined.
std::vector<DeckRange> JoinRanges(std::vector<OwnedRange> ranges, int games_per_deck) {
  std::ranges::sort(ranges, {}, [](const OwnedRange& range) { return std::pair(range.decks.begin, range.owner); });
  std::vector<DeckRange> joined;
  for (size_t i = 0; i < ranges.size(); ++i) {
    const DeckRange decks = ranges[i].decks;
    if (i > 0 && decks.begin < joined.back().end) {
      throw InputError(fmt::format("{} and {} overlap: both hold game {}", Quote(ranges[i - 1].owner->name),
                                   Quote(ranges[i].owner->name), decks.begin * games_per_deck));
    }
    if (i > 0 && decks.begin == joined.back().end) {
      joined.back().end = decks.end;
    } else {
      joined.push_back(decks);
    }
  }
  return joined;
}

struct NumberRun {
  uint64_t first, last;
};

std::string ListRuns(const std::vector<NumberRun>& runs) {
  std::vector<std::string> words;
  words.reserve(runs.size());
  for (const NumberRun run : runs) {
    words.push_back(run.first == run.last ? std::to_string(run.first) : fmt::format("{}-{}", run.first, run.last));
  }
  return fmt::format("{}", fmt::join(words, ", "));
}

std::string NameMissingShards(const v1::Job& job, uint32_t count, const std::vector<DeckRange>& present) {
  std::vector<NumberRun> runs;
  for (uint32_t index = 0; index < count; ++index) {
    const DeckRange decks = DecksOfShard(job, {index, count});
    const auto cover = std::ranges::lower_bound(present, decks.end, {}, &DeckRange::end);
    if (decks.empty() || (cover != present.end() && cover->begin <= decks.begin)) continue;
    if (runs.empty() || runs.back().last + 1 != index) runs.push_back({index, index});
    runs.back().last = index;
  }
  const bool single = runs.size() == 1 && runs[0].first == runs[0].last;
  return fmt::format("{} {} of {}", single ? "shard" : "shards", ListRuns(runs), count);
}

std::string NameMissingGames(const v1::Job& job, std::vector<DeckRange> present) {
  present.push_back({DeckCount(job), DeckCount(job)});
  std::vector<NumberRun> runs;
  uint64_t next = 0;
  for (const DeckRange decks : present) {
    if (decks.begin > next) runs.push_back({next * GamesPerDeck(job), decks.begin * GamesPerDeck(job) - 1});
    next = decks.end;
  }
  return "games " + ListRuns(runs);
}

}  // namespace

int GamesPerDeck(const v1::Job& job) {
  if (!job.moves().empty()) return job.moves_size();
  const bool rotates = job.bots_size() > 1 && !job.fixed_seats() && job.start().empty();
  return rotates ? job.bots_size() : 1;
}

uint64_t DeckCount(const v1::Job& job) { return (job.games() + GamesPerDeck(job) - 1) / GamesPerDeck(job); }

DeckRange DecksOfShard(const v1::Job& job, Shard shard) {
  if (shard.index >= shard.count || shard.count > kMaxShards) {
    throw InputError(fmt::format("a shard is I/N with I from 0 to N - 1 and N at most {}, not '{}/{}'", kMaxShards,
                                 shard.index, shard.count));
  }
  if (job.has_stopping()) throw InputError("a job that stops by itself cannot be sharded; give it a number of games");
  const auto border = [&](uint32_t index) {
    return static_cast<uint64_t>(Uint128{DeckCount(job)} * index / shard.count);
  };
  return {border(shard.index), border(shard.index + 1)};
}

MergedShards MergeShards(std::span<const NamedResult> parts) {
  if (parts.empty()) throw InputError("there are no results to merge");
  const v1::Result& first = parts.front().result;
  v1::Result total;
  *total.mutable_job() = first.job();
  total.set_engine_signature(first.engine_signature());
  total.set_shard_count(first.shard_count());
  std::vector<OwnedRange> ranges;
  for (const NamedResult& part : parts) {
    RequireSameJob(parts.front(), part);
    AppendRangesOf(part, ranges);
    Add(part.result.tally(), *total.mutable_tally());
    total.set_cpu_seconds(total.cpu_seconds() + part.result.cpu_seconds());
    total.set_wall_seconds(std::max(total.wall_seconds(), part.result.wall_seconds()));
    if (part.result.shard_count() != first.shard_count()) total.set_shard_count(0);
    if (part.result.ending() == v1::Result::ENDING_STOPPED) total.set_ending(v1::Result::ENDING_STOPPED);
    if (!part.result.warning().empty()) total.set_warning(part.result.warning());
    if (part.result.tainted()) total.set_tainted(true);
  }
  const std::vector<DeckRange> present = JoinRanges(std::move(ranges), GamesPerDeck(total.job()));
  for (const DeckRange decks : present) {
    v1::DeckRange& range = *total.add_deck_ranges();
    range.set_begin(decks.begin);
    range.set_end(decks.end);
  }
  total.set_digest(Digest(total.tally()));
  if (total.ending() == v1::Result::ENDING_STOPPED) return {total, ""};
  if (total.tally().decks() == DeckCount(total.job())) {
    total.set_ending(v1::Result::ENDING_COMPLETE);
    total.set_shard_count(0);
    return {total, ""};
  }
  return {total, total.shard_count() > 0 ? NameMissingShards(total.job(), total.shard_count(), present)
                                         : NameMissingGames(total.job(), present)};
}

}  // namespace carcsim
