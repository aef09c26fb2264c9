// Makes the certificates and tokens of one cluster.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace carcsim {

struct CredentialsRequest {
  std::filesystem::path folder;
  std::vector<std::string> hosts;    // The coordinator's names or IP addresses, besides loopback.
  std::vector<std::string> clients;  // Each gets NAME.token.
  int days = 825;
};

// Writes ca.crt, coordinator.crt, coordinator.key, tokens.txt, worker.token, admin.token and the clients' tokens. Only
// their owner may read the secret ones. The authority's key is not kept, so nothing else can ever be signed with it.
// Throws InputError, before writing any, if one of the files exists.
void MakeCredentials(const CredentialsRequest& request);

// Throws InputError unless both can be read and belong together. `source` names them.
void CheckKeyPair(const std::string& certificate_pem, const std::string& key_pem, const std::string& source);

}  // namespace carcsim
