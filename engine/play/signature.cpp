#include "engine/play/signature.h"

#include <fmt/core.h>

#include <memory>

#include "engine/base/random.h"
#include "engine/bots/bot.h"
#include "engine/bots/heuristic/defaults.h"
#include "engine/bots/search/leaf_net.h"
#include "engine/game/dealer.h"
#include "engine/play/table.h"
#include "engine/records/notation.h"
#include "engine/records/recorded_position.h"

namespace carcsim {
namespace {

uint64_t MixText(uint64_t hash, std::string_view text) {
  for (const char letter : text) hash = (hash ^ static_cast<uint8_t>(letter)) * 0x100000001b3;
  return Scramble(hash);
}

uint64_t MixLeafNet(uint64_t hash) {
  for (const int32_t weight : leaf_net::Learned().All()) hash = (hash ^ static_cast<uint32_t>(weight)) * 0x100000001b3;
  return Scramble(hash);
}

// The bot plays so many tiles in every seat, and `random` the rest.
uint64_t HashOfGame(const State& start, const BotSpec& spec, int tiles, uint64_t seed) {
  const auto state = std::make_unique_for_overwrite<State>();
  const auto decision = std::make_unique_for_overwrite<Decision>();
  state->CopyUsed(start);
  Bot bot(spec, *start.rules);
  Dealer dealer(seed);
  Random random(seed);
  uint64_t hash = 0;
  for (Advance(*state, *decision); decision->ask != Ask::kNothing; Advance(*state, *decision)) {
    const bool is_thought = state->statistics.events[Index(Event::kTilePlaced)] < tiles;
    const Action action = decision->ask < Ask::kPlacement ? dealer.Answer(state->pile, *decision)
                          : is_thought                    ? bot.Choose(*state, *decision, random)
                                                          : ChooseAtRandom(*state, *decision, random);
    if (action.verb != Verb::kPass) hash = MixText(hash, Describe(*state, action));
    Apply(*state, action);
  }
  for (const Seat seat : state->AllSeats()) hash = MixInto(hash, state->scores[seat]);
  return hash;
}

// Every job needs this, so it plays for only a few milliseconds, and takes the defaults themselves for the rest.
uint64_t HashOfBot(const State& start, BotKind kind) {
  constexpr int kSlowBotsTiles = 12, kLittleEffort = 20;
  BotSpec spec{.kind = kind};
  if (kind == BotKind::kSearch) ChangeSetting(spec, "effort", kLittleEffort);
  const bool is_slow = kind == BotKind::kSearch || (kind == BotKind::kGreedy && !start.rules->IsBaseOnly());
  uint64_t hash = HashOfGame(start, spec, is_slow ? kSlowBotsTiles : kMaxTiles, Index(kind));
  for (const SettingInfo& setting : SettingsOf(kind)) {
    if (!setting.IsInPlay(start.parts)) continue;
    hash = MixInto(MixText(hash, setting.name), setting.DefaultFor(start.rules->config()));
  }
  return kind == BotKind::kSearch && start.rules->IsBaseOnly() ? MixLeafNet(hash) : hash;
}

}  // namespace

std::string SignatureOfPlay(const Match& match) {
  EnumSet<BotKind> kinds = {BotKind::kRandom};
  for (const BotSpec& bot : match.bots) kinds.Add(bot.kind == BotKind::kExternal ? BotKind::kHeuristic : bot.kind);
  if (kinds.Has(BotKind::kSearch)) kinds.Add(BotKind::kHeuristic);
  const SharedPosition start = NewGame(match.rules);
  constexpr int kMoreRandomGames = 3;
  uint64_t hash = 0;
  for (int game = 1; game <= kMoreRandomGames; ++game) {
    hash = MixInto(hash, HashOfGame(start->state, {.kind = BotKind::kRandom}, 0, Scramble(game)));
  }
  for (const BotKind kind : kinds) hash = MixInto(hash, HashOfBot(start->state, kind));
  return fmt::format("{:016x}", hash);
}

uint64_t Signature(const Match& match, int games) {
  Table table(match);
  uint64_t hash = 0;
  for (int game = 0; game < games; ++game) {
    const GameOutcome& outcome = table.Play(game);
    const auto mix = [&](std::string_view name, int amount) {
      hash = amount == 0 ? hash : MixInto(MixText(hash, name), amount);
    };
    for (const auto& points : outcome.statistics.points) {
      for (int source = 0; source < kPointSources; ++source)
        mix(Name(static_cast<PointSource>(source)), points[source]);
    }
    for (int event = 0; event < kEvents; ++event)
      mix(Name(static_cast<Event>(event)), outcome.statistics.events[event]);
  }
  return hash;
}

const std::string& EngineSignature() {
  static const std::string signature = [] {
    const BotSpec random{.kind = BotKind::kRandom}, greedy{.kind = BotKind::kGreedy}, heuristic;
    Match base{.bots = {heuristic, greedy, random}}, all{.bots = {heuristic, greedy, random, heuristic}};
    base.rules.players = 3;
    all.rules.players = 4;
    all.rules.expansions = kAllExpansions;
    uint64_t hash = MixInto(Signature(base, 3), Signature(all, 1));
    hash = MixLeafNet(MixText(hash, heuristic::Defaults::BuiltIn().Json()));
    all.rules.expansions = kAllExpansions | kLaterExpansions;
    hash = MixInto(hash, Signature(all, 1));
    all.bots = {random};
    hash = MixInto(hash, Signature(all, 2));
    all.rules.UsePreset(Preset::kJCloisterZone);
    return fmt::format("{:016x}", MixInto(hash, Signature(all, 2)));
  }();
  return signature;
}

}  // namespace carcsim
