#include "formats/results/result_json.h"

#include <fmt/core.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "analysis/job.h"
#include "analysis/summary.h"
#include "analysis/tally.h"
#include "analysis/tally_check.h"
#include "engine/text/input_error.h"
#include "engine/text/names.h"
#include "platform/json/json_file.h"
#include "platform/json/message_json.h"
#include "platform/system/terminal.h"
#include "platform/system/text_file.h"

namespace carcsim {
namespace {

constexpr size_t kLargestResultFile = 256 * kMebibyte;

// Parts of a result are copied, and turned into messages many times their size. The largest job's result has some
// 20,000 values.
constexpr size_t kMaxValuesInPart = 500'000;

size_t CountValues(const Json& value) {
  size_t count = 1;
  if (value.is_structured()) {
    for (const Json& inner : value) count += CountValues(inner);
  }
  return count;
}

void RequireModestParts(const Json& file, const std::string& path) {
  const auto require = [&](const std::string& key, const Json& part) {
    if (CountValues(part) <= kMaxValuesInPart) return;
    throw InputError(
        fmt::format("{}: {} has more than {} values, which is the limit", path, Quote(key), kMaxValuesInPart));
  };
  for (const auto& [key, part] : file.get_ref<const Json::object_t&>()) {
    if (part.is_array() && (key == "results" || key == "fresh_results")) {
      for (const Json& result : part) require(key, result);
    } else {
      require(key, part);
    }
  }
}

Json EstimatesJson(const std::vector<NamedEstimate>& estimates) {
  Json object = Json::object();
  for (const auto& [name, estimate] : estimates) PutEstimate(object[name], "mean", estimate);
  return object;
}

Json DistributionJson(const Distribution& distribution) {
  Json object;
  PutEstimate(object, "mean", distribution.mean);
  PutEstimate(object, "stddev", distribution.deviation);
  object["min"] = distribution.Lowest();
  object["max"] = distribution.Highest();
  for (size_t i = 0; i < kQuantilePercents.size(); ++i) {
    PutEstimate(object["quantiles"], fmt::format("q{:02}", kQuantilePercents[i]), distribution.quantiles[i]);
  }
  Json& histogram = object["histogram"] = Json::object();
  for (const HistogramBin& bin : distribution.histogram) AppendMember(histogram, std::to_string(bin.value), bin.count);
  return object;
}

Json SidesJson(const std::vector<SideSummary>& sides) {
  Json array = Json::array();
  for (const SideSummary& side : sides) {
    Json object = {{"name", side.name}};
    PutEstimate(object, "win_rate", side.win_rate);
    PutEstimate(object, "margin", side.margin);
    object.update(DistributionJson(side.score));
    object["points"] = EstimatesJson(side.points);
    array.push_back(std::move(object));
  }
  return array;
}

Json EventCountsJson(const Summary& summary, const v1::Tally& tally) {
  Json counts = Json::object();
  for (const NamedEstimate& event : summary.events) {
    counts[event.name] = tally.events().contains(event.name) ? tally.events().at(event.name).sum() : 0;
  }
  return counts;
}

Json ExtremesJson(const v1::Tally& tally) {
  const auto entry = [&](const v1::Extreme& extreme) { return tally.games() > 0 ? MessageJson(extreme) : Json(); };
  return {{"highest_score", entry(tally.highest_score())},
          {"lowest_score", entry(tally.lowest_score())},
          {"closest_game", entry(tally.closest_game())},
          {"widest_game", entry(tally.widest_game())}};
}

const Json& RequiredKey(const Json& object, const std::string& key) {
  if (!object.is_object() || !object.contains(key)) throw InputError(fmt::format("the key '{}' is missing", key));
  return object.at(key);
}

v1::Result::Ending ParseEnding(const Json& name) {
  for (int number = v1::Result::Ending_MIN; number <= v1::Result::Ending_MAX; ++number) {
    const auto ending = static_cast<v1::Result::Ending>(number);
    if (name == EndingName(ending)) return ending;
  }
  throw InputError(fmt::format("unknown ending {}", Quote(name.dump())));
}

}  // namespace

v1::Result CheckedResult(const Json& json) {
  Json fields;
  for (const char* key : {"job", "tally", "digest", "engine_signature", "deck_ranges", "shard_count", "warning"}) {
    fields[key] = RequiredKey(json, key);
  }
  for (const char* key : {"cpu_seconds", "wall_seconds"}) fields[key] = RequiredKey(RequiredKey(json, "timing"), key);
  if (json.contains("tainted")) fields["tainted"] = json.at("tainted");
  v1::Result result;
  ReadMessage(fields, result);
  // Release 1.0 had no such key, and no other cause for a warning.
  if (!json.contains("tainted")) result.set_tainted(!result.warning().empty());
  result.set_ending(ParseEnding(RequiredKey(json, "ending")));
  *result.mutable_job() = CanonicalJob(result.job());
  if (const auto fault = FindInconsistency(result.job(), result.tally())) {
    throw InputError(fmt::format("the tally is damaged: {}", *fault));
  }
  if (Digest(result.tally()) != result.digest()) throw InputError("the tally is damaged: it does not match its digest");
  if (RequiredKey(json, "games") != result.tally().games()) throw InputError("'games' differs from the tally's");
  return result;
}

void PutEstimate(Json& object, const std::string& key, const Estimate& estimate) {
  object[key] = estimate.value;
  object[key + "_interval"] = estimate.interval ? Json{estimate.interval->low, estimate.interval->high} : Json();
}

Json ResultJson(const v1::Result& result) {
  const Summary summary = Summarise(result);
  const Json fields = MessageJson(result);
  return {
      {"format_version", kResultFormatVersion},
      {"kind", "run"},
      {"job", fields.at("job")},
      {"engine_signature", result.engine_signature()},
      {"ending", EndingName(result.ending())},
      {"partial", result.ending() == v1::Result::ENDING_PARTIAL},
      {"warning", result.warning()},
      {"tainted", result.tainted()},
      {"games", result.tally().games()},
      {"decks", result.tally().decks()},
      {"digest", result.digest()},
      {"timing", {{"cpu_seconds", result.cpu_seconds()}, {"wall_seconds", result.wall_seconds()}}},
      {"seats", SidesJson(summary.seats)},
      {"bots", SidesJson(summary.bots)},
      {"score", DistributionJson(summary.score)},
      {"winning_margin", DistributionJson(summary.winning_margin)},
      {"events", EventCountsJson(summary, result.tally())},
      {"events_per_game", EstimatesJson(summary.events)},
      {"extremes", ExtremesJson(result.tally())},
      {"shard_count", result.shard_count()},
      {"deck_ranges", fields.at("deck_ranges")},
      {"tally", fields.value("tally", Json::object())},
  };
}

Json ReadResultFile(const std::string& path) {
  Json json = ParseJson(ReadTextFile(path, kLargestResultFile), path);
  if (!json.is_object() || !json.contains("format_version")) {
    throw InputError(fmt::format("{}: not a result of carcsim: it has no 'format_version'", path));
  }
  RequireModestParts(json, path);
  if (json.at("format_version") != kResultFormatVersion) {
    throw InputError(fmt::format("{}: this carcsim reads format_version {}, not {}", path, kResultFormatVersion,
                                 Quote(json.at("format_version").dump())));
  }
  return json;
}

bool Supersedes(std::string_view result, const std::string& path) {
  if (std::error_code unknown; path == "-" || !std::filesystem::is_regular_file(path, unknown)) return false;
  try {
    const Json earlier = ParseJson(ReadEarlierOutput(path, kLargestResultFile), path), later = Json::parse(result);
    return earlier.at("partial") == true && earlier.at("job") == later.at("job") &&
           earlier.at("games") <= later.at("games");
  } catch (const InputError&) {
    return false;
  } catch (const Json::exception&) {
    return false;
  }
}

v1::Result ResultOfJson(const Json& json, const std::string& path) {
  if (json.contains("kind") && json.at("kind") != "run" && json.at("kind") != "compare" && !json.contains("tally")) {
    throw InputError(fmt::format("{}: a result of the kind {} is not one job's games; 'carcsim report' draws it", path,
                                 Printable(json.at("kind").dump())));
  }
  try {
    return CheckedResult(json);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path, error.what()));
  }
}

}  // namespace carcsim
