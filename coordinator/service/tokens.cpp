#include "coordinator/service/tokens.h"

#include <fmt/format.h>
#include <openssl/crypto.h>
#include <openssl/sha.h>

#include <algorithm>
#include <sstream>

#include "engine/text/input_error.h"
#include "engine/text/names.h"
#include "platform/net/secrets.h"
#include "platform/text/encoding.h"

namespace carcsim {

TokenTable::TokenTable(std::string_view text, std::string_view source) {
  constexpr std::array<std::string_view, 3> kRoleNames = {"worker", "client", "admin"};
  constexpr size_t kMinTokenBytes = 16;
  std::istringstream lines{std::string(text)};
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    const auto fault = [&](std::string_view why) { return InputError(fmt::format("{}:{}: {}", source, number, why)); };
    std::string role, name, token, rest;
    std::istringstream(line) >> role >> name >> token >> rest;
    if (role.empty() || role.starts_with('#')) continue;
    const auto known_role = FindName(role, kRoleNames);
    if (!known_role || token.empty() || !IsUtf8(name) || !(rest.empty() || rest.starts_with('#'))) {
      throw fault("expected 'worker', 'client' or 'admin', then a name and a token");
    }
    if (token.size() < kMinTokenBytes || !IsTokenText(token)) {
      throw fault(fmt::format("a token has {} to 1000 visible ASCII characters", kMinTokenBytes));
    }
    if (std::ranges::count(entries_, HashOf(token), &Entry::hash) > 0) throw fault("this token is listed twice");
    entries_.push_back({static_cast<Role>(*known_role), name, HashOf(token)});
  }
  if (entries_.empty()) throw InputError(fmt::format("{} lists no tokens", source));
}

Caller TokenTable::Authenticate(std::string_view token, Role needed) const {
  if (empty()) return {.name = "local", .admin = true};
  const Hash given = HashOf(token);
  const Entry* match = nullptr;
  for (const Entry& entry : entries_) {
    if (CRYPTO_memcmp(entry.hash.data(), given.data(), given.size()) == 0) match = &entry;
  }
  if (match == nullptr) {
    throw Refusal(Refusal::Reason::kUnauthenticated,
                  token.empty() ? "a token is needed: give --token-file or set CARCSIM_TOKEN" : "the token is wrong");
  }
  if ((match->role == Role::kWorker) != (needed == Role::kWorker)) {
    throw Refusal(Refusal::Reason::kForbidden,
                  needed == Role::kWorker ? "a worker needs a worker's token" : "a worker's token is only for working");
  }
  return {.name = match->name, .admin = match->role == Role::kAdmin};
}

TokenTable::Hash TokenTable::HashOf(std::string_view token) {
  Hash hash{};
  SHA256(reinterpret_cast<const unsigned char*>(token.data()), token.size(), hash.data());
  return hash;
}

}  // namespace carcsim
