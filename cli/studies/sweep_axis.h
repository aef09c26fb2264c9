// `--vary KEY=VALUES`: one thing that a sweep changes.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cli/flags/job_flags.h"

namespace carcsim {

inline constexpr size_t kMaxSweepRows = 500;

class SweepAxis {
 public:
  // `values` has items between commas, each a value or a range LOW..HIGH[:STEP]. `subject` is the bot whose settings
  // may be varied. Throws InputError.
  SweepAxis(const std::string& key, const std::string& values, BotKind subject);

  const std::string& key() const { return key_; }
  const std::vector<std::string>& values() const { return values_; }
  bool ChangesBot() const { return kind_ == Kind::kSetting; }

  // A setting is that of `flags.bots[0]`. Throws InputError.
  void Apply(const std::string& value, JobFlags& flags) const;

 private:
  enum class Kind : uint8_t { kPlayers, kSets, kWithout, kRules, kOption, kSetting };

  Kind kind_;
  std::string key_;
  std::vector<std::string> values_;
};

}  // namespace carcsim
