#include "platform/system/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include "engine/text/input_error.h"
#include "platform/system/file_ledger.h"
#include "platform/system/terminal.h"

namespace carcsim {
namespace {

constexpr int kMaxLinks = 40;

bool HasContent(const std::filesystem::path& file) {
  std::error_code unknown;
  return is_regular_file(file, unknown) && file_size(file, unknown) > 0;
}

std::string FreeNameBeside(const std::string& path) {
  std::string name = path + ".partial";
  std::error_code unknown;
  for (int number = 2; exists(std::filesystem::symlink_status(name, unknown)); ++number) {
    name = fmt::format("{}.partial-{}", path, number);
  }
  return name;
}

}  // namespace

std::filesystem::path FollowLinks(std::filesystem::path path) {
  std::error_code unknown;
  for (int links = 0; links < kMaxLinks && is_symlink(path, unknown); ++links) {
    path = path.parent_path() / read_symlink(path);
  }
  return path;
}

OutputFile::OutputFile(std::string_view flag, std::string path) : path_(std::move(path)) {
  if (path_ == "/dev/stdout") path_ = "-";
  if (!flag.empty()) FileLedger::EnterOutput(flag, path_);
  if (path_ == "-") return;
  try {
    const std::filesystem::file_status status = std::filesystem::status(path_);
    if (is_directory(status) || path_.ends_with('/')) throw std::system_error(EISDIR, std::generic_category());
    if (path_.empty() || (exists(status) && access(path_.c_str(), W_OK) != 0)) {
      throw std::system_error(path_.empty() ? ENOENT : errno, std::generic_category());
    }
    if (exists(status) && (!is_regular_file(status) || path_.starts_with("/dev/fd/") || path_ == "/dev/stderr")) return;
    target_ = FollowLinks(path_);
    Append("\n");  // A byte, to find a full disk too.
    Discard();
  } catch (const std::system_error& error) {
    Discard();
    throw InputError(fmt::format("cannot write '{}': {}", path_, error.code().message()));
  }
}

OutputFile::~OutputFile() { Discard(); }

void OutputFile::Fail() const {
  const int error = errno;
  throw std::system_error(error, std::generic_category(), fmt::format("cannot write '{}'", path_));
}

void OutputFile::Open() {
  if (target_.empty()) {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    if (descriptor_ < 0) Fail();
    return;
  }
  // Random, since processes on several machines may share the folder.
  const std::string draft = target_.parent_path() / fmt::format(".carcsim-{:08x}.tmp", std::random_device()());
  descriptor_ = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor_ < 0) Fail();
  draft_ = draft;
  struct stat former = {};
  if (stat(target_.c_str(), &former) == 0) fchmod(descriptor_, former.st_mode & ACCESSPERMS);
}

void OutputFile::Append(std::string_view text) {
  if (path_ == "-") return Print(text);
  if (descriptor_ < 0) Open();
  WriteAll(descriptor_, text, fmt::format("'{}'", path_));
}

bool OutputFile::Truncate(uint64_t bytes) {
  if (draft_.empty() || descriptor_ < 0) return false;
  if (ftruncate(descriptor_, static_cast<off_t>(bytes)) != 0 || lseek(descriptor_, 0, SEEK_END) < 0) Fail();
  return true;
}

void OutputFile::Commit(Completeness completeness) {
  if (path_ == "-") return;
  if (descriptor_ < 0) Open();
  if (!draft_.empty() && fsync(descriptor_) != 0) Fail();
  if (close(std::exchange(descriptor_, -1)) != 0) Fail();
  if (draft_.empty()) return;
  const bool beside = completeness == Completeness::kPartial && HasContent(target_);
  const std::string name = beside ? FreeNameBeside(target_) : target_.string();
  if (rename(draft_.c_str(), name.c_str()) != 0) Fail();
  draft_.clear();
  if (beside) Note(fmt::format("'{}' is kept as it was; the partial one is '{}'", path_, name));
}

void OutputFile::Discard() {
  if (descriptor_ >= 0) close(std::exchange(descriptor_, -1));
  if (!draft_.empty()) unlink(std::exchange(draft_, "").c_str());
}

}  // namespace carcsim
