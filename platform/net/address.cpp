#include "platform/net/address.h"

#include <arpa/inet.h>
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdint>
#include <optional>

#include "engine/text/input_error.h"
#include "engine/text/names.h"

namespace carcsim {
namespace {

std::optional<in6_addr> ParseBracketed(const std::string& host) {
  in6_addr address{};
  if (!host.starts_with('[') || !host.ends_with(']')) return std::nullopt;
  if (inet_pton(AF_INET6, host.substr(1, host.size() - 2).c_str(), &address) != 1) return std::nullopt;
  return address;
}

bool IsHostName(std::string_view host) {
  return std::ranges::all_of(host, [](unsigned char c) { return std::isalnum(c) || c == '.' || c == '-' || c == '_'; });
}

}  // namespace

bool Address::IsLoopback() const {
  if (in_addr address{}; inet_pton(AF_INET, host.c_str(), &address) == 1) {
    return ntohl(address.s_addr) >> 24 == IN_LOOPBACKNET;
  }
  const std::optional<in6_addr> address = ParseBracketed(host);
  return address ? IN6_IS_ADDR_LOOPBACK(&*address) : host == "localhost";
}

std::string Address::Text() const { return fmt::format("{}:{}", host, port); }

std::string Address::ListenText() const { return host == "localhost" ? Address{"127.0.0.1", port}.Text() : Text(); }

Address ParseAddress(std::string_view text) {
  const size_t colon = text.rfind(':');
  const std::string host(colon == std::string_view::npos ? "" : text.substr(0, colon));
  const std::string_view digits = text.substr(colon + 1);
  uint16_t port = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), port);
  if (error != std::errc() || end != digits.end() || !(IsHostName(host) || ParseBracketed(host))) {
    throw InputError(fmt::format("an address is HOST:PORT, such as {}, with a port up to 65535; not {}",
                                 kDefaultCoordinatorAddress, Quote(text)));
  }
  return {host.empty() ? "127.0.0.1" : host, port};
}

}  // namespace carcsim
