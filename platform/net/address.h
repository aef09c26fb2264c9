// Network addresses as users type them.
#pragma once

#include <string>
#include <string_view>

namespace carcsim {

inline constexpr std::string_view kDefaultCoordinatorAddress = "127.0.0.1:7070";

struct Address {
  std::string host;  // An IPv6 address keeps its brackets.
  int port = 0;

  // Only `localhost` and literal addresses count: what another name resolves to can change.
  bool IsLoopback() const;
  std::string Text() const;
  // The same for a server. `localhost` may be two addresses, of which two servers could each get one.
  std::string ListenText() const;
};

// HOST:PORT, [IPV6]:PORT, or a port alone, which means loopback. Throws InputError.
Address ParseAddress(std::string_view text);

}  // namespace carcsim
