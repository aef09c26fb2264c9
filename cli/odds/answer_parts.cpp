#include "cli/odds/answer_parts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/records/notation.h"
#include "platform/system/terminal.h"
#include "report/text/job_text.h"
#include "report/text/position_text.h"

namespace carcsim {
namespace {

struct CaveatWords {
  std::string_view key, text;
};
// In the order of Caveat.
constexpr auto kCaveatWords = std::to_array<CaveatWords>({{"builder", "the builder's extra tiles"},
                                                          {"bazaar", "bazaars"},
                                                          {"abbeys", "abbeys"},
                                                          {"waiting_tiles", "tiles that wait"},
                                                          {"messages", "the messages' extra tiles"}});

Json SetsJson(ExpansionSet sets) {
  Json names = Json::array();
  for (const Expansion set : sets) names.push_back(Name(set));
  return names;
}

}  // namespace

std::string PositionHeading(const State& state) {
  return Styled(RulesText(state.rules->config()), Style::kBold) + "\n" + PositionText(state);
}

void PutRules(Json& answer, const RulesConfig& rules) {
  Json options = Json::object();
  for (const auto& [key, value] : rules.ChangedOptions()) options[key] = value;
  answer["rules"] = {{"players", rules.players},
                     {"expansions", SetsJson(rules.expansions)},
                     {"tiles_only", SetsJson(rules.tiles_only)},
                     {"preset", Name(rules.preset)},
                     {"options", options}};
  answer["ties"] = rules.OptionValue("ties");
}

void PutPile(Json& answer, const Ruleset& rules, const TilesLeft& left) {
  PutRules(answer, rules.config());
  answer["tiles_left"] = left.draws.tiles;
  Json held = Json::array();
  for (const auto [seat, tile] : left.held) held.push_back({{"player", PlayerName(seat)}, {"id", rules[tile].id}});
  answer["in_hand"] = held;
  answer["next_draw"] = left.draws.order.empty() ? Json() : Json(PlayerName(left.draws.order.front()));
}

void PutPosition(Json& answer, const RecordedPosition& position) {
  const State& state = position.state;
  PutPile(answer, *state.rules, TilesLeftIn(state));
  answer["position"] = position.record.Text();
  answer["turn"] = state.statistics.events[Index(Event::kTilePlaced)];
  answer["scores"] = std::vector(state.scores.begin(), state.scores.begin() + state.players);
  answer["finished"] = state.over;
}

std::string CountingText(const TilesLeft& left, bool can_simulate) {
  std::string text = "Exact, by counting: the players draw in plain rotation, and no tile is discarded.\n";
  if (left.caveats.Empty()) return text;
  std::vector<std::string_view> causes;
  for (const Caveat caveat : left.caveats) causes.push_back(kCaveatWords[Index(caveat)].text);
  const std::string warning = fmt::format("The sets in play break that rotation ({}), so real chances differ{}.",
                                          fmt::join(causes, ", "), can_simulate ? "; --simulate shows them" : "");
  return text + Styled(warning, Style::kYellow) + "\n";
}

Json CaveatsJson(const TilesLeft& left) {
  Json keys = Json::array();
  for (const Caveat caveat : left.caveats) keys.push_back(kCaveatWords[Index(caveat)].key);
  return keys;
}

std::string PercentText(const Chance& chance, int decimals) {
  if (chance.exact == "0" || chance.exact == "1") return chance.exact == "0" ? "0%" : "100%";
  const double percent = 100 * chance.value, step = std::pow(10.0, -decimals);
  if (percent < step) return fmt::format("<{:.{}f}%", step, decimals);
  if (percent > 100 - step) return fmt::format(">{:.{}f}%", 100 - step, decimals);
  return fmt::format("{:.{}f}%", percent, decimals);
}

void PutChances(Json& object, const std::string& key, std::span<const Chance> chances) {
  Json values = Json::array(), fractions = Json::array();
  for (const Chance& chance : chances) {
    values.push_back(chance.value);
    fractions.push_back(chance.exact);
  }
  object[key] = std::move(values);
  object[key + "_exact"] = std::move(fractions);
}

Json TileCountsJson(const Ruleset& rules, const TilesLeft& left, const KindSet& kinds) {
  Json tiles = Json::array();
  for (size_t kind = 0; kind < left.counts.size(); ++kind) {
    if (!kinds[kind] || left.counts[kind] == 0) continue;
    Json& tile = tiles.emplace_back();
    tile["id"] = rules.types()[kind].id;
    tile["count"] = left.counts[kind];
  }
  return tiles;
}

std::string TileCountsText(const Ruleset& rules, const TilesLeft& left, const KindSet& kinds, size_t most) {
  std::vector<std::string> names;
  int unlisted = 0;
  for (size_t kind = 0; kind < left.counts.size(); ++kind) {
    const int count = kinds[kind] ? left.counts[kind] : 0;
    if (count == 0 || names.size() == most) {
      unlisted += count;
      continue;
    }
    const TileType& tile = rules.types()[kind];
    const std::string name = tile.letter != 0 ? std::string(1, tile.letter) : std::string(tile.id);
    names.push_back(count == 1 ? name : fmt::format("{} {}", count, name));
  }
  return fmt::format("{}{}", fmt::join(names, ", "), unlisted == 0 ? "" : fmt::format(" and {} more", unlisted));
}

std::string PlayoutBotsText(const v1::Job& job) {
  if (job.bots_size() == 1) return Printable(job.bots(0).name());
  std::vector<std::string> seats;
  for (const v1::Bot& bot : job.bots()) {
    seats.push_back(fmt::format("{} for {}", Printable(bot.name()), PlayerName(static_cast<Seat>(seats.size()))));
  }
  return fmt::to_string(fmt::join(seats, ", "));
}

}  // namespace carcsim
