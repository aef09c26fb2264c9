#include "worker/remote/restart.h"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <system_error>
#include <vector>

#include "platform/net/log.h"

namespace carcsim {

void RestartProcess() {
  constexpr const char* kOwnProgram = "/proc/self/exe";
  std::vector<std::string> words;
  std::ifstream command("/proc/self/cmdline", std::ios::binary);
  for (std::string word; std::getline(command, word, '\0');) words.push_back(word);
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  // Its path gives the process its old name. The link still works when an upgrade has replaced the file.
  std::error_code unreadable;
  execv(std::filesystem::read_symlink(kOwnProgram, unreadable).c_str(), arguments.data());
  execv(kOwnProgram, arguments.data());
  LogWarning("cannot start afresh: " + std::generic_category().message(errno));
  std::_Exit(EXIT_FAILURE);
}

}  // namespace carcsim
