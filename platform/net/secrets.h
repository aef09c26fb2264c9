// Tokens, keys and certificates come from files or the environment, never from the command line, which others can see.
#pragma once

#include <string>
#include <string_view>

namespace carcsim {

// Without a byte-order mark. Throws an InputError that says what the file was for, and nothing of its content.
std::string ReadSecretFile(const std::string& path, std::string_view purpose);

// The file if there is a path, else the variable, else "".
std::string ReadSecret(const std::string& path, const char* variable, std::string_view purpose);

// Throws InputError unless the file holds PEM text with this label, such as "CERTIFICATE".
std::string ReadPemFile(const std::string& path, std::string_view label);

// Visible ASCII: what a header can carry.
bool IsTokenText(std::string_view token);

}  // namespace carcsim
