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

struct Connection {
  std::string address;     // --coordinator HOST:PORT
  std::string token_file;  // --token-file; without it, the token is $CARCSIM_TOKEN if that is set.
  std::string tls_ca;      // --tls-ca or $CARCSIM_TLS_CA: the certificate to trust. It turns TLS on.
  bool insecure = false;   // --insecure: allows an address other than loopback without TLS.
};

}  // namespace carcsim
