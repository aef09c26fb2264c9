// A tuning: rounds of small matches move a bot's weights, and the tuned bot is then compared with its start.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "carcsim/v1/study.pb.h"
#include "engine/bots/bot_spec.h"
#include "engine/rules/rules_config.h"
#include "studies/study.h"

namespace carcsim {

// `saved` may be null.
std::unique_ptr<Study> MakeTuning(const v1::Tuning& request, const v1::TuningProgress* saved);

// The games that are asked for, or else the usual number, without those of the final comparison.
uint64_t TuningGames(const v1::Tuning& request);

// Adds those of the items NAME[=LOW..HIGH][:NUDGE], or "all", as is an empty list. Throws InputError.
void ChooseWeights(std::span<const std::string> items, const BotSpec& bot, const RulesConfig& rules,
                   v1::Tuning& tuning);

}  // namespace carcsim
