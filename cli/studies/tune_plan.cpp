#include "cli/studies/tune_plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "analysis/tally.h"
#include "cli/studies/compare_result.h"
#include "cli/studies/study_result.h"
#include "engine/text/input_error.h"
#include "engine/text/names.h"
#include "platform/json/message_json.h"
#include "platform/text/numbers.h"
#include "platform/text/words.h"

namespace carcsim {
namespace {

// A probe is a job, so it must be worth setting up; but many small ones teach more than a few large ones.
constexpr uint64_t kMinDecksInProbe = 8;
constexpr uint64_t kMaxProbes = 8192;
constexpr uint64_t kProbesInRound = 16;
constexpr uint64_t kMaxHistoryPoints = 128;

uint64_t DivideRoundingUp(uint64_t count, uint64_t size) { return (count + size - 1) / size; }

double UsualNudge(const TunedWeight& weight) {
  const double range = static_cast<double>(weight.highest) - weight.lowest;
  return std::max(1.0, std::min(range / 8, std::max(std::abs(weight.start) / 4.0, range / 100)));
}

TunedWeight WeightOfSetting(const SettingInfo& setting, const BotSpec& bot, const RulesConfig& rules) {
  const auto changed = bot.settings.find(std::string(setting.name));
  const int usual = setting.DefaultFor(rules);
  TunedWeight weight{changed == bot.settings.end() ? usual : changed->second, setting.lowest, setting.highest};
  weight.nudge = UsualNudge(weight);
  return weight;
}

NamedWeight ParseTunedWeight(std::string_view item, const BotSpec& bot, const RulesConfig& rules) {
  const size_t colon = item.find(':');
  const std::string_view head = item.substr(0, colon);
  const size_t equals = head.find('=');
  std::vector<std::string_view> names;
  for (const SettingInfo& setting : SettingsOf(bot.kind)) names.push_back(setting.name);
  const SettingInfo& setting = SettingsOf(bot.kind)[RequireName("weight", Trim(head.substr(0, equals)), names)];
  TunedWeight weight = WeightOfSetting(setting, bot, rules);
  try {
    if (equals != std::string_view::npos) {
      const std::string_view range = head.substr(equals + 1);
      const size_t dots = range.find("..");
      if (dots == std::string_view::npos) throw InputError("expected LOW..HIGH, not " + Quote(range));
      weight.lowest = ParseInteger(range.substr(0, dots), {setting.lowest, setting.highest - 1});
      weight.highest = ParseInteger(range.substr(dots + 2), {weight.lowest + 1, setting.highest});
      weight.nudge = UsualNudge(weight);
    }
    if (colon != std::string_view::npos) weight.nudge = ParseReal(item.substr(colon + 1), {1, 1e9});
  } catch (const InputError& error) {
    throw InputError(fmt::format("--weights {}: {}", setting.name, error.what()));
  }
  return {std::string(setting.name), weight};
}

std::vector<TunedWeight> BareWeights(std::span<const NamedWeight> named) {
  std::vector<TunedWeight> weights;
  weights.reserve(named.size());
  for (const NamedWeight& one : named) weights.push_back(one.weight);
  return weights;
}

// The points that count as one win: the round's mean winning margin, so that a rate means the same by either measure.
double PointsPerWin(std::span<const v1::Result> results) {
  double margins = 0, games = 0;
  for (const v1::Result& result : results) {
    margins += result.tally().winning_margin().sum();
    games += result.tally().games();
  }
  return std::max(1.0, margins / games);
}

}  // namespace

std::vector<NamedWeight> ChooseWeights(std::span<const std::string> items, const BotSpec& bot,
                                       const RulesConfig& rules) {
  if (SettingsOf(bot.kind).empty()) throw InputError(fmt::format("the bot {} has no weights to tune", Quote(bot.name)));
  std::vector<NamedWeight> chosen;
  const auto is_chosen = [&](std::string_view name) {
    return std::ranges::count(chosen, name, &NamedWeight::name) > 0;
  };
  bool all = items.empty();
  for (const std::string& item : items) {
    if (FoldName(item) == "all") {
      all = true;
      continue;
    }
    NamedWeight weight = ParseTunedWeight(item, bot, rules);
    if (is_chosen(weight.name)) throw InputError(fmt::format("--weights has {} twice", Quote(weight.name)));
    chosen.push_back(std::move(weight));
  }
  for (const SettingInfo& setting : SettingsOf(bot.kind)) {
    if (!all || setting.role != SettingRole::kWeight || is_chosen(setting.name)) continue;
    chosen.push_back({std::string(setting.name), WeightOfSetting(setting, bot, rules)});
  }
  return chosen;
}

Json TunePlan::AsJson() const {
  const Json job = MessageJson(table);
  Json json = {{"rules", job["rules"]},
               {"bot", job["bots"][0]},
               {"field", field_follows ? Json() : job["bots"].back()},
               {"against", Json::array()},
               {"seed", job["seed"]},
               {"games", games},
               {"by", kTestMeasureNames[measure]},
               {"rate", rate ? Json(*rate) : Json()}};
  for (const v1::Bot& opponent : opponents) json["against"].push_back(MessageJson(opponent));
  for (const auto& [name, weight] : weights) {
    json["weights"].push_back({{"name", name},
                               {"start", weight.start},
                               {"lowest", weight.lowest},
                               {"highest", weight.highest},
                               {"nudge", weight.nudge}});
  }
  return json;
}

Tuner::Tuner(TunePlan plan)
    : plan_(std::move(plan)),
      jobs_per_probe_(plan_.opponents.empty() ? 1 : 2),
      decks_(DivideRoundingUp(plan_.games, jobs_per_probe_ * GamesPerDeck(plan_.table))),
      decks_per_probe_(std::max(kMinDecksInProbe, DivideRoundingUp(decks_, kMaxProbes))),
      spsa_(BareWeights(plan_.weights), decks_, plan_.rate.value_or(Spsa::DefaultRate(decks_, plan_.weights.size())),
            plan_.table.seed()) {}

TuneProgress Tuner::Start() const {
  const WeightsAt start{0, spsa_.Start()};
  return {.now = start, .history = {start}};
}

uint64_t Tuner::rounds() const { return DivideRoundingUp(decks_, decks_per_probe_ * kProbesInRound); }

uint64_t Tuner::games() const { return decks_ * jobs_per_probe_ * GamesPerDeck(plan_.table); }

std::vector<v1::Job> Tuner::JobsOfRound(const TuneProgress& progress) const {
  v1::Job table = plan_.table;
  table.set_compare(false);
  // The seed itself is kept for the final comparison, whose decks are then fresh.
  table.set_seed(~plan_.table.seed());
  for (int seat = 2; plan_.field_follows && seat < table.bots_size(); ++seat) {
    *table.mutable_bots(seat) = BotWith(progress.now.weights);
  }
  std::vector<v1::Job> jobs;
  for (const DeckRange decks : ProbesOfRound(progress.rounds)) {
    table.set_first_deck(decks.begin);
    table.set_games(decks.size() * GamesPerDeck(table));
    const auto add_job = [&](const v1::Bot& first, const v1::Bot& second) {
      *table.mutable_bots(0) = first;
      *table.mutable_bots(1) = second;
      jobs.push_back(table);
    };
    const Probe probe = spsa_.ProbeAt(decks.begin, progress.now.weights);
    if (plan_.opponents.empty()) {
      add_job(BotWith(probe.plus), BotWith(probe.minus));
    } else {
      const v1::Bot& opponent = plan_.opponents[decks.begin / decks_per_probe_ % plan_.opponents.size()];
      add_job(BotWith(probe.plus), opponent);
      add_job(BotWith(probe.minus), opponent);
    }
  }
  return jobs;
}

void Tuner::FinishRound(std::span<const v1::Result> results, TuneProgress& progress) const {
  const double points_per_win = PointsPerWin(results);
  const auto lead_in = [&](const v1::Result& result) {
    const v1::Side &first = result.tally().bots(0), &second = result.tally().bots(1);
    return plan_.measure == v1::SequentialTest::MEASURE_WINS
               ? static_cast<double>(first.wins().sum() - second.wins().sum()) / kWholeWin
               : (first.score().sum() - second.score().sum()) / points_per_win;
  };
  auto result = results.begin();
  for (const DeckRange decks : ProbesOfRound(progress.rounds)) {
    spsa_.Learn(decks.begin, lead_in(result[0]) - (jobs_per_probe_ == 2 ? lead_in(result[1]) : 0),
                progress.now.weights);
    result += jobs_per_probe_;
  }
  const StudyTotals totals(results);
  progress.now.games += totals.games;
  progress.cpu_seconds += totals.cpu_seconds;
  progress.digest = ChainDigest(progress.digest, totals.digest);
  if (!totals.warning.empty()) progress.warning = totals.warning;
  ++progress.rounds;
  if (progress.rounds % DivideRoundingUp(rounds(), kMaxHistoryPoints) == 0 || progress.rounds == rounds()) {
    progress.history.push_back(progress.now);
  }
}

v1::Bot Tuner::BotWith(std::span<const double> weights) const {
  std::vector<int> rounded(weights.size());
  std::ranges::transform(weights, rounded.begin(), [](double weight) { return std::lround(weight); });
  return BotWith(rounded);
}

std::vector<DeckRange> Tuner::ProbesOfRound(uint64_t round) const {
  std::vector<DeckRange> probes;
  const uint64_t end = std::min(decks_, (round + 1) * kProbesInRound * decks_per_probe_);
  for (uint64_t begin = round * kProbesInRound * decks_per_probe_; begin < end; begin += decks_per_probe_) {
    probes.push_back({begin, std::min(end, begin + decks_per_probe_)});
  }
  return probes;
}

v1::Bot Tuner::BotWith(std::span<const int> weights) const {
  v1::Bot bot = plan_.table.bots(0);
  for (size_t i = 0; i < weights.size(); ++i) (*bot.mutable_settings())[plan_.weights[i].name] = weights[i];
  return bot;
}

}  // namespace carcsim
