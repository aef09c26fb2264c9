#pragma once

#include <string>

namespace carcsim {

// The game in a file, as the text of a .carc record. Every command reads its games through here. Throws InputError.
std::string ReadGameFile(const std::string& path);

}  // namespace carcsim
