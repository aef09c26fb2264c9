// Who may call the coordinator.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "coordinator/scheduler/types.h"

namespace carcsim {

// An admin is a client that may change anyone's job. Neither may work.
enum class Role : uint8_t { kWorker, kClient, kAdmin };

class TokenTable {
 public:
  // With no tokens, every caller is the admin "local" and may also work.
  TokenTable() = default;
  // Lines of "worker|client|admin NAME TOKEN", with # comments. Throws an InputError that names `source` and the line,
  // and never quotes from it.
  TokenTable(std::string_view text, std::string_view source);

  bool empty() const { return entries_.empty(); }

  // `needed` is kWorker or kClient. The time taken does not depend on the token's likeness to any. Throws Refusal.
  Caller Authenticate(std::string_view token, Role needed) const;

 private:
  using Hash = std::array<unsigned char, 32>;
  struct Entry {
    Role role;
    std::string name;
    Hash hash;
  };

  static Hash HashOf(std::string_view token);

  std::vector<Entry> entries_;
};

}  // namespace carcsim
