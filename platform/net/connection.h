// How a client or a worker reaches a coordinator.
#pragma once

#include <string>

namespace carcsim {

struct Connection {
  std::string address;     // --coordinator HOST:PORT
  std::string token_file;  // --token-file; without it, the token is $CARCSIM_TOKEN if that is set.
  std::string tls_ca;      // --tls-ca or $CARCSIM_TLS_CA: the certificate to trust. It turns TLS on.
  bool insecure = false;   // --insecure: allows an address other than loopback without TLS.
};

}  // namespace carcsim
