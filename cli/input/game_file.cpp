#include "cli/input/game_file.h"

#include "cli/input/text_file.h"

namespace carcsim {
namespace {

constexpr size_t kLargestGameFile = 16 * kMebibyte;

}  // namespace

std::string ReadGameFile(const std::string& path) { return PlainPunctuation(ReadTextFile(path, kLargestGameFile)); }

}  // namespace carcsim
