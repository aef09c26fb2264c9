#include "engine/play/match.h"

#include <fmt/core.h>

#include <numeric>
#include <utility>

#include "engine/play/dealer.h"
#include "engine/text/input_error.h"

namespace carcsim {

void Validate(const Match& match) {
  match.rules.Validate();
  if (match.bots.size() != 1 && std::cmp_not_equal(match.bots.size(), match.rules.players)) {
    throw InputError(fmt::format("{} players need one bot or {}, not {}", match.rules.players, match.rules.players,
                                 match.bots.size()));
  }
  for (const BotSpec& bot : match.bots) {
    BotSpec checked{.kind = bot.kind};
    for (const auto& [name, value] : bot.settings) ChangeSetting(checked, name, value);
  }
  if (!match.start.empty()) ReplayStart(match);
}

Replay ReplayStart(const Match& match) {
  ReplayOptions options;
  for (const OptionInfo& option : AllOptions()) {
    options.options.push_back({std::string(option.key), match.rules.OptionValue(option.key)});
  }
  Replay replay = ReplayRecord(match.start, options);
  if (replay.failure) {
    throw InputError(fmt::format("the start position, line {}: {}", replay.failure->line, replay.failure->cause));
  }
  if (replay.finished) throw InputError("the start position is a game that is over");
  replay.rules.preset = match.rules.preset;
  if (replay.rules != match.rules) throw InputError("the start position has other players or sets than the job");
  return replay;
}

int GamesPerDeck(const Match& match) {
  return match.bots.size() == 1 || match.fixed_seats || !match.start.empty() ? 1 : match.rules.players;
}

PerSeat<uint8_t> Seating(const Match& match, uint64_t game) {
  PerSeat<uint8_t> order{};
  if (match.bots.size() == 1) return order;
  const int players = match.rules.players;
  std::iota(order.begin(), order.begin() + players, 0);
  if (GamesPerDeck(match) == 1) return order;
  // The first bot keeps its place in the order, so game r of every deck has it in seat r.
  Random random(StreamSeed(DeckSeed(match.seed, game / players), Stream::kSeating));
  for (int last = players - 1; last > 1; --last) std::swap(order[last], order[1 + random.Below(last)]);
  PerSeat<uint8_t> seating{};
  for (int place = 0; place < players; ++place) seating[(place + game % players) % players] = order[place];
  return seating;
}

}  // namespace carcsim
