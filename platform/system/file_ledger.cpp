#include "platform/system/file_ledger.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "engine/text/input_error.h"
#include "platform/system/output_file.h"

namespace carcsim {
namespace {

thread_local FileLedger* current_ledger = nullptr;

std::string IdentityOf(const struct stat& file) { return fmt::format("{}:{}", file.st_dev, file.st_ino); }

}  // namespace

FileLedger::FileLedger() : outer_(std::exchange(current_ledger, this)) {}

FileLedger::~FileLedger() { current_ledger = outer_; }

void FileLedger::EnterInput(const std::string& path) {
  struct stat file = {};
  const bool found = (path == "-" ? fstat(STDIN_FILENO, &file) : stat(path.c_str(), &file)) == 0;
  if (current_ledger != nullptr && found && S_ISREG(file.st_mode)) current_ledger->Enter({IdentityOf(file), path, ""});
}

void FileLedger::EnterOutput(std::string_view flag, const std::string& path) {
  if (current_ledger == nullptr || path.empty()) return;
  Entry entry{path, path, std::string(flag)};
  if (struct stat file = {}; path != "-" && stat(path.c_str(), &file) == 0) {
    if (S_ISCHR(file.st_mode)) return;  // /dev/null takes any number of outputs.
    entry.identity = IdentityOf(file);
  } else if (path != "-") {
    std::error_code error;
    const std::filesystem::path place = weakly_canonical(absolute(FollowLinks(path)), error);
    if (!error) entry.identity = place;
  }
  current_ledger->Enter(std::move(entry));
}

void FileLedger::Enter(Entry entry) {
  const auto refuse = [](const Entry& output) {
    throw InputError(fmt::format("{} would overwrite '{}', which this command reads; give it a file of its own",
                                 output.flag, output.path));
  };
  const auto output = std::ranges::find(outputs_, entry.identity, &Entry::identity);
  if (entry.flag.empty()) {
    if (output != outputs_.end()) refuse(*output);
    inputs_.push_back(std::move(entry));
    return;
  }
  if (std::ranges::count(inputs_, entry.identity, &Entry::identity) > 0) refuse(entry);
  if (output != outputs_.end()) {
    throw InputError(
        fmt::format("{} and {} are both '{}', so one would overwrite the other", output->flag, entry.flag, entry.path));
  }
  outputs_.push_back(std::move(entry));
}

}  // namespace carcsim
