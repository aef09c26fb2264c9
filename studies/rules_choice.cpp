#include "studies/rules_choice.h"

#include <algorithm>

#include "engine/text/input_error.h"
#include "engine/text/names.h"
#include "platform/text/words.h"

namespace carcsim {
namespace {

ExpansionList ListOfNames(const google::protobuf::RepeatedPtrField<std::string>& names) {
  return ParseStoredExpansionList(std::vector(names.begin(), names.end()));
}

}  // namespace

RulesConfig ChosenRules(const v1::RulesChoice& choice, int bots) {
  const ExpansionList without = ListOfNames(choice.without()), tiles_only = ListOfNames(choice.tiles_only());
  if (without.named.Has(Expansion::kBase)) throw InputError("--without cannot take out 'base': every game needs it");
  const ExpansionList chosen =
      choice.expansions().empty() ? ExpansionList{.all = true} : ListOfNames(choice.expansions());
  RulesConfig rules;
  rules.players = choice.players() == 0 ? std::max(2, bots) : static_cast<int>(choice.players());
  // "all" gives way to the sets that the other list names. A set named in both is refused below.
  rules.tiles_only = (tiles_only.all ? kAllExpansions - chosen.named - kBaseOnly : tiles_only.named) - without.sets();
  rules.expansions = ((chosen.sets() - rules.tiles_only) | chosen.named) - without.sets();
  rules.expansions.Add(Expansion::kBase);
  rules.UsePreset(choice.preset().empty() ? Preset::kClassic : ParsePreset(choice.preset()));
  for (const auto& option : choice.options()) rules.SetOption(option.key(), option.value());
  rules.Validate();
  return rules;
}

void AddSetNames(const ExpansionList& list, google::protobuf::RepeatedPtrField<std::string>& names) {
  if (list.all || list.named.Empty()) names.Add(list.all ? "all" : "none");
  for (const Expansion set : list.named) names.Add(std::string(Name(set)));
}

void AddOption(const RulesConfig::OptionSetting& option, v1::RulesChoice& choice) {
  v1::RulesChoice::Option& added = *choice.add_options();
  added.set_key(option.key);
  added.set_value(option.value);
}

RulesConfig::OptionSetting OptionAsTyped(const std::string& key, const std::string& value) {
  for (const OptionInfo& option : AllOptions()) {
    if (FoldName(option.key) != FoldName(key) || !AsYesOrNo(option.values[0]) || !AsYesOrNo(option.values[1])) continue;
    const auto* const meant = std::ranges::find(option.values, AsYesOrNo(value), AsYesOrNo);
    if (meant != option.values.end()) return {key, std::string(*meant)};
  }
  return {key, value};
}

}  // namespace carcsim
