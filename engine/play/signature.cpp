#include "engine/play/signature.h"

#include <fmt/core.h>

#include "engine/base/random.h"
#include "engine/play/table.h"

namespace carcsim {

uint64_t Signature(const Match& match, int games) {
  Table table(match);
  uint64_t hash = 0;
  for (int game = 0; game < games; ++game) {
    const GameOutcome& outcome = table.Play(game);
    hash = MixInto(hash, outcome.move_hash);
    for (const auto& points : outcome.statistics.points) {
      for (const int amount : points) hash = MixInto(hash, amount);
    }
    for (const int count : outcome.statistics.events) hash = MixInto(hash, count);
  }
  return hash;
}

// Every command computes this, so it plays for only a few milliseconds, and takes the bots' defaults for the rest.
const std::string& EngineSignature() {
  static const std::string signature = [] {
    const BotSpec random{.kind = BotKind::kRandom}, greedy{.kind = BotKind::kGreedy}, heuristic;
    Match base{.bots = {heuristic, greedy, random}}, all{.bots = {heuristic, greedy, random, heuristic}};
    base.rules.players = 3;
    all.rules.players = 4;
    all.rules.expansions = kAllExpansions;
    uint64_t hash = MixInto(Signature(base, 3), Signature(all, 1));
    for (const SettingInfo& setting : SettingsOf(BotKind::kSearch)) {
      hash = MixInto(MixInto(hash, setting.base_default), setting.all_default);
    }
    all.bots = {random};
    hash = MixInto(hash, Signature(all, 2));
    all.rules.UsePreset(Preset::kJCloisterZone);
    return fmt::format("{:016x}", MixInto(hash, Signature(all, 2)));
  }();
  return signature;
}

}  // namespace carcsim
