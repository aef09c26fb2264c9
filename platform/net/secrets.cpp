#include "platform/net/secrets.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <system_error>

#include "engine/text/input_error.h"

namespace carcsim {

std::string ReadSecretFile(const std::string& path, std::string_view purpose) {
  constexpr std::streamsize kMaxBytes = 1 << 20;
  std::ifstream file(path, std::ios::binary);
  std::string text(kMaxBytes, '\0');
  file.read(text.data(), kMaxBytes);
  if (!file.eof()) {
    const std::string cause = file ? "it is too large" : std::generic_category().message(errno);
    throw InputError(fmt::format("cannot read the {} '{}': {}", purpose, path, cause));
  }
  text.resize(file.gcount());
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::string ReadSecret(const std::string& path, const char* variable, std::string_view purpose) {
  if (!path.empty()) return ReadSecretFile(path, purpose);
  const char* value = std::getenv(variable);
  return value != nullptr ? value : "";
}

std::string ReadPemFile(const std::string& path, std::string_view label) {
  std::string pem = ReadSecretFile(path, "TLS file");
  if (pem.find(fmt::format("{}-----", label)) == std::string::npos) {
    throw InputError(fmt::format("'{}' holds no {} in PEM form", path, label));
  }
  return pem;
}

bool IsTokenText(std::string_view token) {
  constexpr size_t kMaxBytes = 1000;
  return token.size() <= kMaxBytes && std::ranges::all_of(token, [](char c) { return c > ' ' && c < 0x7f; });
}

}  // namespace carcsim
