#include "platform/system/text_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "engine/text/input_error.h"
#include "platform/system/file_ledger.h"

namespace carcsim {
namespace {

InputError OverLimit(size_t max_bytes) {
  return InputError(fmt::format("it is over {:g} MiB, the limit for such a file", double(max_bytes) / kMebibyte));
}

std::string ReadBytes(const std::string& path, size_t max_bytes) {
  const auto close = [](std::FILE* file) { file == stdin || std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(path == "-" ? stdin : std::fopen(path.c_str(), "rbe"), close);
  if (!file) throw InputError(std::strerror(errno));
  std::string bytes;
  std::array<char, 1 << 16> block;
  while (!std::feof(file.get())) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get())) throw InputError(std::strerror(errno));
    if (bytes.size() > max_bytes) throw OverLimit(max_bytes);
  }
  return bytes;
}

}  // namespace

std::string ReadTextFile(const std::string& path, size_t max_bytes) {
  FileLedger::EnterInput(path);
  return ReadEarlierOutput(path, max_bytes);
}

std::string ReadEarlierOutput(const std::string& path, size_t max_bytes) {
  try {
    std::string text = DecodeText(ReadBytes(path, max_bytes));
    if (text.size() > max_bytes) throw OverLimit(max_bytes);  // UTF-8 may take three times the bytes.
    return text;
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot read '{}': {}", path, error.what()));
  }
}

}  // namespace carcsim
