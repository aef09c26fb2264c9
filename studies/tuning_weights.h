// The weights that a user asks to have tuned.
#pragma once

#include <span>
#include <string>

#include "carcsim/v1/study.pb.h"
#include "engine/bots/bot_spec.h"
#include "engine/rules/rules_config.h"

namespace carcsim {

// Adds those of the items NAME[=LOW..HIGH][:NUDGE], or "all", as is an empty list. Throws InputError.
void ChooseWeights(std::span<const std::string> items, const BotSpec& bot, const RulesConfig& rules,
                   v1::Tuning& tuning);

}  // namespace carcsim
